#include "common/armv7em/dead_stack.h"

DEFINE_WIPE_STACK(SMALL_DEAD_STACK_BYTES)
