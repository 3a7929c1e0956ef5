#include "common/armv7em/dead_stack.h"

void pqkit_wipe_stack(void) {
    pqkit_wipe_below(SMALL_DEAD_STACK_BYTES);
}
