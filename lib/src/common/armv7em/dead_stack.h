/* How deep pqkit_wipe_stack goes: at least the deepest chain of frames that holds a secret below
 * any public function, with GCC or Clang. It is chosen in C, not in the assembly, because it
 * follows the flags that the C was compiled with. */
#ifndef PQKIT_COMMON_ARMV7EM_DEAD_STACK_H
#define PQKIT_COMMON_ARMV7EM_DEAD_STACK_H

#include "common/secret.h"

#if defined(__OPTIMIZE_SIZE__)
enum { DEAD_STACK_BYTES = 576, SMALL_DEAD_STACK_BYTES = 464 };
#elif defined(__OPTIMIZE__)
enum { DEAD_STACK_BYTES = 576, SMALL_DEAD_STACK_BYTES = 576 };
#else
enum { DEAD_STACK_BYTES = 1024, SMALL_DEAD_STACK_BYTES = 1024 };
#endif

void pqkit_wipe_below(size_t depth);

#endif
