/* Exact products in Z[x] / (x^256 + 1), by a number-theoretic transform over an auxiliary prime.
 * It serves schemes whose own modulus is a power of two. Time never depends on the coefficients. */
#ifndef PQKIT_ARITHMETIC_NTT_H
#define PQKIT_ARITHMETIC_NTT_H

#include <stdint.h>

enum { NTT_LENGTH = 256 };

/* A constant in (-q/2, q/2), with round(value 2^32 / q). The product of x and a factor is found
 * within q/2 + |x| q / 2^33. */
typedef struct ntt_factor {
    int32_t value;
    int32_t quotient;
} ntt_factor;

/* A prime q below 2^26 that is 1 modulo 512, as tools/auxiliary_ntt.py describes it. The assembly
 * knows this layout. */
typedef struct ntt_ring {
    int32_t q;
    uint32_t minus_q_inverse; /* modulo 2^32 */
    ntt_factor one;
    ntt_factor scale[2]; /* 2^32 / 256, and that times factor 1 */
    /* The twiddles, as subtrees: the first two layers, then 4 and 32 subtrees of three layers. */
    ntt_factor top[3];
    ntt_factor subtrees[4 + 32][7];
} ntt_ring;

/* Its products are exact up to NTT_AUXILIARY_BOUND in absolute value. */
extern const ntt_ring pqkit_ntt_auxiliary;
#define NTT_AUXILIARY_BOUND 15000000

/* Takes any coefficients, and leaves values within 4.3 q. */
void pqkit_ntt_forward(int32_t out[NTT_LENGTH], const int16_t in[NTT_LENGTH], const ntt_ring *ring);

/* Adds the product of two transforms to `sum`. Start from zero, and add at most eight. */
void pqkit_ntt_multiply_add(int32_t sum[NTT_LENGTH], const int32_t a[NTT_LENGTH],
                            const int32_t b[NTT_LENGTH], const ntt_ring *ring);

/* The low 16 bits of the polynomial that a sum of products stands for, if its coefficients are
 * within q/2 - 10 q^2 / 2^33. Overwrites `sum`, which `out` must not overlap. */
void pqkit_ntt_inverse(uint16_t out[NTT_LENGTH], int32_t sum[NTT_LENGTH], const ntt_ring *ring);

#endif
