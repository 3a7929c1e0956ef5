#include "sntrup/poly.h"

#include <string.h>

enum { INVERSE_OF_360 = 1135 /* modulo q */ };

/* Since x^p = x + 1, a term of the full product at p + i counts at both i and i + 1. That makes a
 * Toeplitz matrix of `small`, but for the first row: see first_sum. */
static void set_diagonals(int16_t *work, const poly *small) {
    int16_t *diagonals = toeplitz_diagonals(work, PADDED);
    int16_t *main = diagonals + PADDED - 1;
    memset(diagonals, 0, (PADDED - P) * sizeof *main);
    int16_t *above = main - (P - 1);
    int32_t previous = small->at[0];
    PQKIT_UNROLL(4)
    for (size_t i = 1; i < P; i++) {
        const int32_t current = small->at[i];
        *above++ = (int16_t)(previous + current);
        main[i] = (int16_t)current;
        previous = current;
    }
    *main = (int16_t)(small->at[0] + previous);
    memset(main + P, 0, (PADDED + 1 - P) * sizeof *main);
}

/* The first row took in the full product's term at p - 1, as if that lay beyond the top. The last
 * row is that term and the highest one. */
PQKIT_INLINE int32_t first_sum(const toeplitz_sum *sums, const poly *a, const poly *b) {
    return (int32_t)(sums[0] - sums[P - 1]) + a->at[P - 1] * b->at[P - 1];
}

void pqkit_sntrup_multiply_rq(poly *out, poly *a, const poly *small, int16_t *work) {
    set_diagonals(work, small);
    memset(a->at + P, 0, (PADDED - P) * sizeof *a->at);
    toeplitz_set_vector(work, a->at, PADDED, INVERSE_OF_360, Q);
    pqkit_toeplitz_768(work);
    const toeplitz_sum *sums = toeplitz_sums(work);
    out->at[0] = (int16_t)centred_mod_q(first_sum(sums, a, small));
    PQKIT_UNROLL(4)
    for (size_t i = 1; i < P; i++) {
        out->at[i] = (int16_t)centred_mod_q((int32_t)sums[i]);
    }
}

void pqkit_sntrup_multiply_r3(poly *out, poly *a, const poly *b, int16_t *work) {
    pqkit_sntrup_multiply_rq(out, a, b, work);
    for (size_t i = 0; i < P; i++) {
        out->at[i] = (int16_t)centred_mod3(out->at[i]);
    }
}

uint32_t pqkit_sntrup_invert_r3(poly *out, const poly *in, inversion_work *work) {
    memset(out, 0, sizeof *out);
    out->at[0] = out->at[1] = -1;
    return pqkit_invert_mod3(out->at, in->at, out->at, P, work);
}
