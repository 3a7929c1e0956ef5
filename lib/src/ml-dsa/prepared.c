#include "ml-dsa/prepared.h"

#include <string.h>

#include "common/secret.h"
#include "ml-dsa/encode.h"
#include "ml-dsa/matrix.h"
#include "ml-dsa/sample.h"
#include "ml-dsa/sign.h"
#include "ml-dsa/simd.h"
#include "ml-dsa/verify.h"

PQKIT_INLINE void expand_parts(poly *parts, const uint8_t *secret_key, const sign_params *set) {
    WITH_SIMD(expand_secret_key, simd(parts, secret_key, set); return);
    const size_t k = set->common.k;
    const size_t l = set->common.l;
    poly *t0 = parts + EXPANDED_POLYS(k, l);
    pqkit_keccak_state xof;
    pqkit_ml_dsa_expand_secret_key(parts, t0, &xof, secret_key, set);
    for (size_t i = 0; i < k; i++) {
        pqkit_ml_dsa_decode_t0(&t0[i], secret_key + secret_key_t0_at(set->s_bytes, l + k, i));
        pqkit_ml_dsa_ntt(&t0[i], &t0[i]);
    }
}

PQKIT_NOINLINE void pqkit_ml_dsa_prepare_secret_key(prepared_head *head, poly *parts,
                                                    const uint8_t *secret_key,
                                                    const sign_params *set) {
    expand_parts(parts, secret_key, set);
    declassify(secret_key + SECRET_KEY_TR_AT, HASH_BYTES); /* the hash of the public key */
    memcpy(head->public_key_hash, secret_key + SECRET_KEY_TR_AT, HASH_BYTES);
    memcpy(head->signing_seed, secret_key + SECRET_KEY_K_AT, SEED_BYTES);
    head->ready = PREPARED_SECRET_KEY;
}

void pqkit_ml_dsa_prepare_public_key(prepared_head *head, poly *parts, const uint8_t *public_key,
                                     const verify_params *set) {
    WITH_SIMD(prepare_public_key, simd(head, parts, public_key, set); return);
    pqkit_sponge sponge;
    pqkit_ml_dsa_expand_matrix(parts, &sponge.state, public_key, set);
    poly *t1 = parts + ((size_t)set->k * set->l);
    for (size_t i = 0; i < set->k; i++) {
        pqkit_ml_dsa_decode_minus_t1(&t1[i], public_key + public_key_t1_at(i));
        pqkit_ml_dsa_ntt(&t1[i], &t1[i]);
    }
    pqkit_ml_dsa_start_hash(&sponge, public_key, public_key_t1_at(set->k));
    finish_public_head(head, &sponge);
}

PQKIT_NOINLINE pqkit_status pqkit_ml_dsa_sign_prepared(const sign_job *job, secret_space *space,
                                                       const prepared_head *head,
                                                       const poly *parts) {
    WITH_SIMD(sign, return simd(job, space, head, parts));
    if (!pqkit_ml_dsa_seed_masks(space, head->signing_seed, job)) {
        return PQKIT_ERROR_RNG;
    }
    return pqkit_ml_dsa_sign_expanded(job, space, parts);
}

pqkit_status pqkit_ml_dsa_verify_prepared(const verify_job *job, public_space *space,
                                          const poly *parts, dot_kernel *dot) {
    WITH_SIMD(verify, return simd(job, space, parts));
    const size_t k = job->set->k;
    const size_t l = job->set->l;
    const poly *c = &space->polys[l];
    poly *w = &space->polys[l + 1];
    poly *ct1 = &space->polys[l + 2];
    if (!pqkit_ml_dsa_load_signature(space, job)) {
        return PQKIT_ERROR_SIGNATURE;
    }
    for (size_t row = 0; row < k; row++) {
        dot(w, parts + (row * l), space->polys);
        pqkit_ml_dsa_multiply(ct1, c, parts + (k * l) + row);
        poly_add(w, ct1);
        pqkit_ml_dsa_absorb_row(w, row, job);
    }
    return pqkit_ml_dsa_verdict(w, job);
}
