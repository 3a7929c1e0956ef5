/* Gives the shared arithmetic and sntrup761's kernels their scratch memory. */
#include <string.h>

#include "sntrup/poly.h"

/* Leaves 360 times the product, or a ternary one as it is. */
void probe_toeplitz(int16_t *out, const int16_t *diagonals, const int16_t *vector, size_t n,
                    int is_ternary) {
    static toeplitz_product *const products[] = {pqkit_toeplitz_512, pqkit_toeplitz_704,
                                                 pqkit_toeplitz_768, pqkit_toeplitz_832};
    static ternary_product *const ternaries[] = {
        pqkit_toeplitz_ternary_512, pqkit_toeplitz_ternary_704, pqkit_toeplitz_ternary_768,
        pqkit_toeplitz_ternary_832};
    const size_t index = n == 512 ? 0 : (n - 640) / 64;
    _Alignas(toeplitz_sum) int16_t work[TOEPLITZ_WORK(832)];
    memcpy(toeplitz_diagonals(work, n), diagonals, 2 * n * sizeof *diagonals);
    if (is_ternary) {
        ternaries[index](out, vector, work);
        return;
    }
    toeplitz_set_vector(work, vector, n, 1, WRAPPING_MODULUS);
    products[index](work);
    for (size_t i = 0; i < n; i++) {
        out[i] = (int16_t)toeplitz_sums(work)[i];
    }
}

void probe_multiply(poly *a, const poly *small, int modulus) {
    _Alignas(toeplitz_sum) int16_t work[TOEPLITZ_WORK(PADDED)];
    (modulus == 3 ? pqkit_sntrup_multiply_r3 : pqkit_sntrup_multiply_rq)(a, a, small, work);
}

int probe_invert(int16_t *p, const int16_t *modulus, size_t degree, int field) {
    inversion_work work;
    return (field == 2 ? pqkit_invert_mod2 : pqkit_invert_mod3)(p, p, modulus, degree, &work) != 0;
}

void probe_invert_rq(poly *p) {
    jump_work work;
    pqkit_sntrup_invert_rq(p, p, &work);
}
