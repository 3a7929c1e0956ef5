/* A toy with the shape of a KEM, for testing the lab. It hides nothing. */
#ifndef API_H
#define API_H

#include <stdint.h>

#define CRYPTO_ALGNAME "Toy KEM"
#define CRYPTO_BYTES 32
#define CRYPTO_PUBLICKEYBYTES 32
#define CRYPTO_SECRETKEYBYTES (32 + CRYPTO_PUBLICKEYBYTES)
#define CRYPTO_CIPHERTEXTBYTES 64

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
