#include "common/armv7em/dead_stack.h"

DEFINE_WIPE_STACK(DEAD_STACK_BYTES)
