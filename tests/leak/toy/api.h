/* A toy whose secret key is two Boolean shares of a word, and then its public key. */
#include <stdint.h>

#define CRYPTO_ALGNAME "Masked toy"
#define CRYPTO_PUBLICKEYBYTES 16
#define CRYPTO_SECRETKEYBYTES 24
#define CRYPTO_CIPHERTEXTBYTES 4
#define CRYPTO_BYTES 4

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
