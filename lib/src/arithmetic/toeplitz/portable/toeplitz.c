#include "arithmetic/toeplitz/single_sums.h"

typedef uint32_t narrow; /* only the low half counts */
enum { NARROW_LANES = 1 };

PQKIT_INLINE narrow load_narrow(const int16_t *in) {
    return (uint16_t)*in;
}

PQKIT_INLINE void store_narrow(int16_t *out, narrow value) {
    *out = (int16_t)value;
}

PQKIT_INLINE narrow plus(narrow a, narrow b) {
    return a + b;
}

PQKIT_INLINE narrow minus(narrow a, narrow b) {
    return a - b;
}

PQKIT_INLINE narrow shifted(narrow value, unsigned count) {
    return value << count;
}

#include "arithmetic/toeplitz/splitting.h"

/* Compilers turn a dot product of a multiple of eight terms into vector code, where there is any.
 */
PQKIT_SPECIALISED void hankel(toeplitz_sum *sums, const int16_t *t, const int16_t *v, size_t size) {
    for (size_t i = 0; i < size; i++) {
        uint32_t sum = 0;
        PQKIT_UNROLL(4)
        for (size_t j = 0; j < size - size % 8; j++) {
            sum += (uint32_t)(t[i + j] * v[j]);
        }
        PQKIT_UNROLL(4)
        for (size_t j = size - size % 8; j < size; j++) {
            sum += (uint32_t)(t[i + j] * v[j]);
        }
        sums[i] = sum;
    }
}

#define DEFINE_BLOCK(size)                                                                         \
    PQKIT_NOINLINE void pqkit_hankel_##size(toeplitz_sum *sums, const int16_t *t,                  \
                                            const int16_t *v) {                                    \
        hankel(sums, t, v, size);                                                                  \
    }

DEFINE_BLOCK(32)
DEFINE_BLOCK(44)
DEFINE_BLOCK(48)
DEFINE_BLOCK(52)
