#include "arithmetic/toeplitz/toeplitz.h"

/* The frames from a public function down to a block, beyond the depth of pqkit_wipe_stack. */
#ifdef __OPTIMIZE__
enum { DEEPER_BYTES = 320 };
#else
enum { DEEPER_BYTES = 2048 };
#endif

PQKIT_NOINLINE void pqkit_toeplitz_wipe_stack(void) {
    uint64_t frames[DEEPER_BYTES / sizeof(uint64_t)];
    pqkit_wipe_stack();
    pqkit_wipe(frames, sizeof frames);
}
