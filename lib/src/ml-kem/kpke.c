#include "ml-kem/kpke.h"

#include <string.h>

#include "common/secret.h"
#include "hash/sha3/sponge.h"
#include "ml-kem/matrix.h"

/* PRF(sigma or r, nonce) of (4.3), ready to be squeezed. */
static pqkit_keccak_state *prf(scratch *work, size_t nonce) {
    pqkit_sponge_seed(&work->sponge.state, SHAKE256_RATE, work->g + SEED_BYTES,
                      (uint32_t)(nonce | SHAKE_SUFFIX << 8));
    return &work->sponge.state;
}

void pqkit_ml_kem_multiply_encoded(scratch *work, const void *key, size_t row) {
    (void)row;
    pqkit_wipe(&work->acc, sizeof work->acc);
    for (size_t i = 0; i < work->k; i++) {
        pqkit_ml_kem_mac_encoded(&work->acc, (const uint8_t *)key + i * POLY_BYTES,
                                 &work->vector[i]);
    }
}

void pqkit_ml_kem_multiply_public_key(scratch *work, const void *key, size_t row) {
    if (row == work->k) {
        pqkit_ml_kem_multiply_encoded(work, key, 0);
        return;
    }
    const uint8_t *rho = (const uint8_t *)key + work->k * POLY_BYTES;
    pqkit_wipe(&work->acc, sizeof work->acc);
    pqkit_ml_kem_matrix_mac_row(work, rho, row, MATRIX_TRANSPOSED);
}

void pqkit_ml_kem_pke_keygen(uint8_t *public_key, uint8_t *s_hat, scratch *work,
                             const keygen_params *params) {
    const size_t k = params->k;
    const uint8_t *rho = work->g;
    declassify(rho, SEED_BYTES); /* part of the public key */

    for (size_t i = 0; i < k; i++) {
        params->sample_ntt_eta1(&work->vector[i], prf(work, i));
        pqkit_ml_kem_encode12(s_hat + i * POLY_BYTES, &work->vector[i]);
    }
    /* Each row of t_hat starts as its noise, and is reduced only as it is encoded. */
    for (size_t i = 0; i < k; i++) {
        params->sample_ntt_eta1(&work->acc, prf(work, k + i));
        pqkit_ml_kem_matrix_mac_row(work, rho, i, MATRIX_AS_IS);
        pqkit_ml_kem_encode12(public_key + i * POLY_BYTES, &work->acc);
    }
    memcpy(public_key + k * POLY_BYTES, rho, SEED_BYTES);
    declassify(public_key, public_key_bytes(k)); /* the public key */
}

uint32_t pqkit_ml_kem_pke_encrypt(uint8_t *ciphertext, const uint8_t *expected,
                                  const key_rows *public_key, scratch *work,
                                  const encaps_params *params) {
    const size_t k = params->key.k;
    for (size_t i = 0; i < k; i++) {
        params->key.sample_ntt_eta1(&work->vector[i], prf(work, i));
    }

    /* Rows 0 to k - 1 give u, and row k gives v. */
    uint32_t difference = 0;
    for (size_t row = 0; row <= k; row++) {
        public_key->multiply(work, public_key->key, row);
        pqkit_ml_kem_inverse_ntt(&work->acc);
        pqkit_ml_kem_add_cbd2(&work->acc, prf(work, k + row));

        const size_t offset = row * params->u_bytes;
        uint8_t *out = ciphertext != NULL ? ciphertext + offset : (uint8_t *)&work->acc;
        if (row < k) {
            params->compress_u(out, &work->acc);
        } else {
            pqkit_ml_kem_add_decompressed1(&work->acc, work->message);
            params->compress_v(out, &work->acc);
        }
        if (ciphertext == NULL) {
            difference |= pqkit_difference(out, expected + offset,
                                           row < k ? params->u_bytes : params->v_bytes);
        }
    }
    return difference;
}

void pqkit_ml_kem_pke_decrypt(scratch *work, const uint8_t *ciphertext, const key_rows *secret_key,
                              const decaps_params *params) {
    const size_t k = params->encaps.key.k;
    for (size_t i = 0; i < k; i++, ciphertext += params->encaps.u_bytes) {
        params->decompress_u(&work->vector[i], ciphertext);
        pqkit_ml_kem_ntt(&work->vector[i]);
    }
    secret_key->multiply(work, secret_key->key, 0);
    pqkit_ml_kem_inverse_ntt(&work->acc);
    /* This is -w, which serves as well: Compress_1 is symmetric about zero. */
    params->subtract_v(&work->acc, ciphertext);
    pqkit_ml_kem_compress1(work->message, &work->acc);
}
