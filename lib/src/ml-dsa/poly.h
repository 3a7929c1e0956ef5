/* The arithmetic seam of ML-DSA: what a back end provides.
 *
 * A poly holds 256 signed representatives modulo q. Every product in the NTT domain carries a
 * factor of 2^-32, which the inverse transform takes out. Only the sampling of the matrix, which is
 * public, takes data-dependent time. */
#ifndef PQKIT_ML_DSA_POLY_H
#define PQKIT_ML_DSA_POLY_H

#include "hash/sha3/keccak.h"
#include "ml-dsa/field.h"
#include "pqkit/ml_dsa.h"

typedef pqkit_ml_dsa_poly poly;

enum {
    N = 256,

    /* Limits on |coefficient|, inclusive. */
    NTT_INPUT_BOUND = 1 << 23,
    NTT_BOUND = 6 * Q,
    PRODUCT_BOUND = Q / 8 * 5, /* of one product, and of a dot product */
    SUM_BOUND = 8 * PRODUCT_BOUND,
    /* So a result whose least representative is within Q / 4 comes out as just that. */
    INVERSE_NTT_BOUND = Q / 4 * 3,

    /* RejNTTPoly reads three lanes of its XOF as eight candidates. */
    GROUP_LANES = 3,
    GROUP_CANDIDATES = 8
};

PQKIT_INLINE void poly_add(poly *acc, const poly *b) {
    PQKIT_UNROLL(4)
    for (size_t i = 0; i < N; i++) {
        acc->coefficients[i] += b->coefficients[i];
    }
}

/* Algorithm 41. Needs NTT_INPUT_BOUND; leaves NTT_BOUND. `out` may be `in`. */
void pqkit_ml_dsa_ntt(poly *out, const poly *in);

/* Algorithm 42. Needs SUM_BOUND; leaves INVERSE_NTT_BOUND. */
void pqkit_ml_dsa_inverse_ntt(poly *p);

/* a * b, both within NTT_BOUND. `out` may be either. */
void pqkit_ml_dsa_multiply(poly *out, const poly *a, const poly *b);

/* A row of the matrix, in [0, q), times a vector of as many entries as the name says. */
typedef void dot_kernel(poly *out, const poly *row, const poly *vector);
dot_kernel pqkit_ml_dsa_dot4, pqkit_ml_dsa_dot5, pqkit_ml_dsa_dot7;

/* These two read `groups` >= 1 groups of candidates from `xof`, starting at `lane`, and
 * return how many were below q. The first stores those. The second adds each one's product with the
 * next of `b` to the next of `acc`. */
size_t pqkit_ml_dsa_sample_groups(int32_t *out, const pqkit_keccak_state *xof, size_t lane,
                                  size_t groups);
size_t pqkit_ml_dsa_mac_groups(int32_t *acc, const pqkit_keccak_state *xof, size_t lane,
                               size_t groups, const int32_t *b);

#endif
