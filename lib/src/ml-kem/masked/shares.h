/* The share-wise steps of masked ML-KEM that are not already kernels of poly.h. */
#ifndef PQKIT_ML_KEM_MASKED_SHARES_H
#define PQKIT_ML_KEM_MASKED_SHARES_H

#include "masking/slices.h"
#include "ml-kem/poly.h"

/* Compress_d(x0 + x1) is the top d bits of x0 / q + x1 / q + 2^-(d + 1) modulo 1, which is never
 * within 2^-d / 2q of a boundary. Cutting both fractions to d + GUARD_BITS bits loses less than two
 * units of 2^-(d + GUARD_BITS). Half a unit is added first, and the margin is 0.61 units, so the
 * sum of what is left, a whole number of units, stays on the same side of every boundary. */
enum { GUARD_BITS = 12 };

/* acc += factor * numbers modulo q, for a share of masked_integers and a factor from the three
 * below. acc grows by at most Q. */
void pqkit_ml_kem_add_share(poly *acc, const int32_t numbers[N], int32_t factor);

/* Each carries 2^32 modulo q. */
enum {
    TIMES_ONE = (int)((1ULL << 32) % Q),
    TIMES_MINUS_ONE = -TIMES_ONE,
    TIMES_HALF_Q = TIMES_ONE * ((Q + 1) / 2) % Q
};

/* Sets the words of one share to 2^32 (p / q modulo 1), plus in share 0 what rounds to d <= 11
 * bits. Needs coefficients within 4 Q. */
void pqkit_ml_kem_share_to_fractions(masked_slices *out, size_t share, const poly *p, unsigned d);

#endif
