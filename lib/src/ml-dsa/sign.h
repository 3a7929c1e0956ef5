/* The steps of ML-DSA.Sign_internal (Algorithm 7) that every schedule shares. */
#ifndef PQKIT_ML_DSA_SIGN_H
#define PQKIT_ML_DSA_SIGN_H

#include <stdbool.h>

#include "common/secret.h"
#include "hash/sha3/sponge.h"
#include "ml-dsa/schedule.h"

/* A sound key fails this often with a chance below 2^-300. FIPS 204 asks for 814 at the least. */
enum { MOST_ATTEMPTS = 1000 };

/* Draws rnd, and leaves rho'' in the space's seed. False if the generator failed. */
bool pqkit_ml_dsa_seed_masks(secret_space *space, const uint8_t key[SEED_BYTES],
                             const sign_job *job);

/* Takes c~ from the space's sponge, which has absorbed mu and w1, into the signature. */
PQKIT_INLINE void take_commitment_hash(secret_space *space, const sign_job *job) {
    const verify_params *set = &job->set->common;
    pqkit_sponge_squeeze(job->signature, set->challenge_bytes, &space->sponge);
    /* Even in a rejected attempt, this is the hash of a w1 that cannot be guessed, and so says
     * nothing of the key. */
    declassify(job->signature, set->challenge_bytes);
}

/* That, and then the NTT of c. */
void pqkit_ml_dsa_challenge(poly *c, secret_space *space, const sign_job *job);

/* Writes z[i] into the signature if it is short enough. */
bool pqkit_ml_dsa_respond(const poly *z, size_t i, const sign_job *job);

/* Makes an accepted signature public. */
pqkit_status pqkit_ml_dsa_publish(const sign_job *job);

#endif
