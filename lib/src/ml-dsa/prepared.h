/* Prepared keys, which are the same under every schedule. A public one holds the matrix, then the
 * NTT of -t1 2^d. */
#ifndef PQKIT_ML_DSA_PREPARED_H
#define PQKIT_ML_DSA_PREPARED_H

#include "hash/sha3/sponge.h"
#include "ml-dsa/expanded.h"

typedef pqkit_ml_dsa_prepared_head prepared_head;

/* Never zero, as a wiped key's is. */
enum { PREPARED_SECRET_KEY = 0x5EC2E7, PREPARED_PUBLIC_KEY = 0x9B11C };

#define VERIFY_PREPARED_POLYS(l) ((size_t)(l) + 3)

/* The sponge has absorbed the public key. */
PQKIT_INLINE void finish_public_head(prepared_head *head, pqkit_sponge *sponge) {
    pqkit_sponge_squeeze(head->public_key_hash, HASH_BYTES, sponge);
    pqkit_wipe(head->signing_seed, SEED_BYTES);
    head->ready = PREPARED_PUBLIC_KEY;
}

void pqkit_ml_dsa_prepare_secret_key(prepared_head *head, poly *parts, const uint8_t *secret_key,
                                     const sign_params *set);

void pqkit_ml_dsa_prepare_public_key(prepared_head *head, poly *parts, const uint8_t *public_key,
                                     const verify_params *set);

pqkit_status pqkit_ml_dsa_sign_prepared(const sign_job *job, secret_space *space,
                                        const prepared_head *head, const poly *parts);

pqkit_status pqkit_ml_dsa_verify_prepared(const verify_job *job, public_space *space,
                                          const poly *parts, dot_kernel *dot);

#endif
