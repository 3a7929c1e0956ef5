/* Signing from a key that is held in the NTT domain: the matrix, then s2 and s1 two to a
 * polynomial. A prepared key has t0 after these. */
#ifndef PQKIT_ML_DSA_EXPANDED_H
#define PQKIT_ML_DSA_EXPANDED_H

#include "ml-dsa/schedule.h"

#define EXPANDED_POLYS(k, l) (((size_t)(k) * (l)) + (((size_t)(k) + (l) + 1) / 2))
#define ATTEMPT_POLYS(k, l) ((size_t)(k) + (2 * (size_t)(l)))

/* `spare` is scratch memory. */
void pqkit_ml_dsa_expand_secret_key(poly *expanded, poly *spare, pqkit_keccak_state *xof,
                                    const uint8_t *secret_key, const sign_params *set);

/* Needs ATTEMPT_POLYS, and pqkit_ml_dsa_seed_masks done. The caller zeroes the signature if this
 * fails. */
pqkit_status pqkit_ml_dsa_sign_expanded(const sign_job *job, secret_space *space,
                                        const poly *expanded);

#endif
