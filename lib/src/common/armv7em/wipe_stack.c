#include "common/secret.h"

/* At least the deepest chain of frames that holds a secret below any public function, with GCC or
 * Clang. It is chosen here, not in the assembly, because it follows the flags that the C was
 * compiled with. */
#if defined(__OPTIMIZE_SIZE__)
enum { DEAD_STACK_BYTES = 464 };
#elif defined(__OPTIMIZE__)
enum { DEAD_STACK_BYTES = 576 };
#else
enum { DEAD_STACK_BYTES = 1024 };
#endif

void pqkit_wipe_below(size_t depth);

void pqkit_wipe_stack(void) {
    pqkit_wipe_below(DEAD_STACK_BYTES);
}
