/* The wide lanes of splitting.h, for a core that takes one sum at a time. */
#ifndef PQKIT_ARITHMETIC_TOEPLITZ_SINGLE_SUMS_H
#define PQKIT_ARITHMETIC_TOEPLITZ_SINGLE_SUMS_H

#include "arithmetic/toeplitz/toeplitz.h"

typedef uint32_t wide;
enum { WIDE_LANES = 1 };

PQKIT_INLINE wide load_wide(const toeplitz_sum *in) {
    return *in;
}

PQKIT_INLINE void store_wide(toeplitz_sum *out, wide value) {
    *out = value;
}

#endif
