#include <string.h>

#include "../../lib/research/saber/pke.h"
#include "../../lib/research/saber/wide.h"

void probe_dot(poly *out, const poly *a, const poly *b, size_t count) {
    spectrum left;
    spectrum right;
    spectrum sum = {{0}};
    for (size_t i = 0; i < count; i++) {
        transform(&left, &a[i]);
        transform(&right, &b[i]);
        multiply_add(&sum, &left, &right);
    }
    transform_back(out, &sum);
}

void probe_wide_dot(poly *out, const poly *a, const poly *b, size_t count) {
    wide_spectrum left;
    wide_spectrum right;
    wide_spectrum sum;
    pqkit_wipe(&sum, sizeof sum);
    for (size_t i = 0; i < count; i++) {
        *out = a[i];
        pqkit_saber_wide_transform(&left, out);
        *out = b[i];
        pqkit_saber_wide_transform(&right, out);
        pqkit_saber_wide_multiply_add(&sum, &left, &right);
    }
    pqkit_saber_wide_transform_back(out, &sum);
}

void probe_decrypt(uint8_t *message, const uint8_t *ciphertext, const uint8_t *s, unsigned l,
                   unsigned t_bits) {
    const saber_params params = {(uint8_t)l, 0, (uint8_t)t_bits, NULL};
    spectrum vector[4];
    scratch work;
    work.vector = vector;
    pqkit_saber_pke_decrypt(&work, ciphertext, s, &params);
    memcpy(message, work.message, SEED_BYTES);
}
