/* How deep pqkit_wipe_stack goes: at least the deepest chain of frames that holds a secret below
 * any public function, with GCC or Clang. It is chosen in C, not in the assembly, because it
 * follows the flags that the C was compiled with. `make audit` shows that it is enough. */
#ifndef PQKIT_COMMON_ARMV7EM_DEAD_STACK_H
#define PQKIT_COMMON_ARMV7EM_DEAD_STACK_H

#include "common/secret.h"

#if defined(__OPTIMIZE_SIZE__)
#define DEAD_STACK_BYTES "576"
#define SMALL_DEAD_STACK_BYTES "464"
#elif defined(__OPTIMIZE__)
#define DEAD_STACK_BYTES "576"
#define SMALL_DEAD_STACK_BYTES "576"
#else
#define DEAD_STACK_BYTES "1024"
#define SMALL_DEAD_STACK_BYTES "1024"
#endif

/* It must have no frame: a compiler may pad one by saving a scratch register, secret and all. */
#define DEFINE_WIPE_STACK(depth)                                                                   \
    __attribute__((naked)) void pqkit_wipe_stack(void) {                                           \
        __asm__("movw r0, #" depth "\n\tb pqkit_wipe_below");                                      \
    }

#endif
