/* The chips whose timing is modelled. */
#include <string.h>

#include "timing/timing.h"

/* These two have the same core. They differ in their RAM, which the caller's regions describe. */
static const timing_profile profiles[] = {
    {"stm32f407", cortex_m4_advance, cortex_m4_division_cycles},
    {"stm32l4r5", cortex_m4_advance, cortex_m4_division_cycles},
};

enum { PROFILE_COUNT = sizeof profiles / sizeof profiles[0] };

const char *sim_timing_name(size_t index) {
    return index < PROFILE_COUNT ? profiles[index].name : NULL;
}

const timing_profile *find_timing_profile(const char *name) {
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        if (strcmp(profiles[i].name, name) == 0) {
            return &profiles[i];
        }
    }
    return NULL;
}
