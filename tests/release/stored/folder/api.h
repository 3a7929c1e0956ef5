/* An outside folder with two timing leaks, of which its allow file accepts one. No cryptography. */
#define CRYPTO_ALGNAME "leaky"
#define CRYPTO_PUBLICKEYBYTES 1
#define CRYPTO_SECRETKEYBYTES 2
#define CRYPTO_CIPHERTEXTBYTES 1
#define CRYPTO_BYTES 1

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);
