#include "falcon/keygen/spectrum.h"

#include "falcon/keygen/tables.h"

/* The root that splits block `index` of a layer of `blocks`. */
PQKIT_INLINE fixed_complex root_of(size_t blocks, size_t index) {
    fixed_complex root = pqkit_falcon_fixed_roots[(blocks + index) / 2];
    return index & 1 ? (fixed_complex){-root.im, root.re} : root;
}

void pqkit_falcon_fixed_fft(int32_t *a, unsigned logn) {
    size_t half = (size_t)1 << (logn - 1);
    for (size_t blocks = 1, span = half / 2; span > 0; blocks *= 2, span /= 2) {
        for (size_t index = 0; index < blocks; index++) {
            fixed_complex root = root_of(blocks, index);
            int32_t *x = a + 2 * span * index;
            int32_t *y = x + span;
            for (const int32_t *end = y; x < end; x++, y++) {
                fixed_complex low = {x[0], x[half]};
                fixed_complex high = fixed_product((fixed_complex){y[0], y[half]}, root);
                x[0] = low.re + high.re;
                x[half] = low.im + high.im;
                y[0] = low.re - high.re;
                y[half] = low.im - high.im;
            }
        }
    }
}

void pqkit_falcon_fixed_inverse_fft(int32_t *a, unsigned logn) {
    size_t half = (size_t)1 << (logn - 1);
    for (size_t blocks = half / 2, span = 1; blocks > 0; blocks /= 2, span *= 2) {
        for (size_t index = 0; index < blocks; index++) {
            fixed_complex root = root_of(blocks, index);
            fixed_complex half_inverse = {root.re >> 1, -root.im >> 1};
            int32_t *x = a + 2 * span * index;
            int32_t *y = x + span;
            for (const int32_t *end = y; x < end; x++, y++) {
                fixed_complex difference = {x[0] - y[0], x[half] - y[half]};
                x[0] = (x[0] + y[0]) >> 1;
                x[half] = (x[half] + y[half]) >> 1;
                difference = fixed_product(difference, half_inverse);
                y[0] = difference.re;
                y[half] = difference.im;
            }
        }
    }
}

void pqkit_falcon_fixed_multiply(int32_t *a, const int32_t *b, unsigned logn) {
    size_t half = (size_t)1 << (logn - 1);
    for (size_t i = 0; i < half; i++) {
        fixed_complex product =
            fixed_product((fixed_complex){a[i], a[half + i]}, (fixed_complex){b[i], b[half + i]});
        a[i] = product.re;
        a[half + i] = product.im;
    }
}
