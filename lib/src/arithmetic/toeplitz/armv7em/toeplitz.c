/* Splitting, on two values to a word. The blocks are in hankel.S. */
#include "arithmetic/toeplitz/single_sums.h"
#include "common/bytes.h"

typedef uint32_t narrow;
enum { NARROW_LANES = 2 };

PQKIT_INLINE narrow load_narrow(const int16_t *in) {
    return load_le32((const uint8_t *)in);
}

PQKIT_INLINE void store_narrow(int16_t *out, narrow value) {
    store_le32((uint8_t *)out, value);
}

PQKIT_INLINE narrow plus(narrow a, narrow b) {
    __asm__("uadd16 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
    return a;
}

PQKIT_INLINE narrow minus(narrow a, narrow b) {
    __asm__("usub16 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
    return a;
}

/* By 1 or 2. */
PQKIT_INLINE narrow shifted(narrow value, unsigned count) {
    value = plus(value, value);
    return count == 1 ? value : plus(value, value);
}

#include "arithmetic/toeplitz/splitting.h"
