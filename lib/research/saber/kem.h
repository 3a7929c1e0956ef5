/* Saber.KEM, for any set. The caller wipes `work` and the stack. */
#ifndef PQKIT_SABER_KEM_H
#define PQKIT_SABER_KEM_H

#include "params.h"

void pqkit_saber_kem_keygen(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed,
                            scratch *work, const saber_params *params);
void pqkit_saber_kem_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                            const uint8_t *seed, scratch *work, const saber_params *params);
void pqkit_saber_kem_decaps(uint8_t *shared_secret, const uint8_t *ciphertext,
                            const uint8_t *secret_key, scratch *work, const saber_params *params);

#endif
