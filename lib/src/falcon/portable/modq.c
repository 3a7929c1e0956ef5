#include "falcon/modq.h"
#include "common/compiler.h"

PQKIT_INLINE int32_t add_rounded(int32_t a, int32_t fraction) {
    return a + (int32_t)((((int64_t)fraction * Q) + 0x80000000) >> 32);
}

#include "falcon/ntt.h"
