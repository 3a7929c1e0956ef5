/* A parameter set (FIPS 203, table 2), and the scratch memory of one operation.
 *
 * The descriptor comes in three nested sizes, so that a program links only the kernels of the
 * operations that it calls. eta2 is 2 in every set. */
#ifndef PQKIT_ML_KEM_PARAMS_H
#define PQKIT_ML_KEM_PARAMS_H

#include "ml-kem/poly.h"

typedef struct keygen_params {
    size_t k;
    void (*sample_ntt_eta1)(poly *out, pqkit_keccak_state *prf);
} keygen_params;

typedef struct encaps_params {
    keygen_params key;
    uint16_t u_bytes; /* of one polynomial of u */
    uint16_t v_bytes;
    void (*compress_u)(uint8_t *out, const poly *p);
    void (*compress_v)(uint8_t *out, const poly *p);
} encaps_params;

typedef struct decaps_params {
    encaps_params encaps;
    void (*decompress_u)(poly *out, const uint8_t *in);
    void (*subtract_v)(poly *acc, const uint8_t *in);
} decaps_params;

PQKIT_INLINE size_t public_key_bytes(size_t k) {
    return k * POLY_BYTES + SEED_BYTES;
}

/* A secret key is s_hat || public key || H(public key) || z. These are the offsets. */
PQKIT_INLINE size_t secret_key_public_at(size_t k) {
    return k * POLY_BYTES;
}

PQKIT_INLINE size_t secret_key_hash_at(size_t k) {
    return secret_key_public_at(k) + public_key_bytes(k);
}

PQKIT_INLINE size_t secret_key_z_at(size_t k) {
    return secret_key_hash_at(k) + SEED_BYTES;
}

PQKIT_INLINE size_t ciphertext_bytes(const encaps_params *params) {
    return params->key.k * params->u_bytes + params->v_bytes;
}

/* All that an operation stores. It is secret, and the entry point that owns it wipes it. */
typedef struct scratch {
    pqkit_sponge sponge;
    uint8_t message[SEED_BYTES];
    uint8_t g[2 * SEED_BYTES]; /* the output of G: rho || sigma, or K || r */
    poly acc;
    poly *vector; /* k polynomials */
    size_t k;
} scratch;

#endif
