#include <string.h>

#include "common/secret.h"

/* At least the deepest chain of frames below any public function. Unoptimised code spills more. */
#if defined(__OPTIMIZE__) && UINTPTR_MAX <= UINT32_MAX
enum { DEAD_STACK_BYTES = 1024 };
#else
enum { DEAD_STACK_BYTES = 2048 };
#endif

void pqkit_wipe(void *memory, size_t length) {
    if (length == 0) {
        return;
    }
#if defined(__GNUC__) || defined(__clang__)
    memset(memory, 0, length);
    __asm__ volatile("" : : "r"(memory) : "memory");
#else
    for (volatile uint8_t *byte = memory; length > 0; length--) {
        *byte++ = 0;
    }
#endif
}

PQKIT_NOINLINE void pqkit_wipe_stack(void) {
    uintptr_t dead[DEAD_STACK_BYTES / sizeof(uintptr_t)];
    pqkit_wipe(dead, sizeof dead);
}
