/* Defines the NIST API of the KEM whose api.h was included first. Each adapter is an object file of
 * its own, so only a program that calls it needs randombytes. */
#include "pqkit/common.h"

#ifdef PQKIT_NIST_LONG_LONG_RANDOMBYTES
int randombytes(unsigned char *out, unsigned long long length);
#else
int randombytes(uint8_t *out, size_t length);
#endif

static int fill(void *context, uint8_t *out, size_t length) {
    (void)context;
    return randombytes(out, length);
}

static const pqkit_rng RANDOMBYTES = {fill, NULL};

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    return PQKIT_NIST_SET(keygen)(pk, sk, &RANDOMBYTES);
}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    return PQKIT_NIST_SET(encaps)(ct, ss, pk, &RANDOMBYTES);
}

int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
    return PQKIT_NIST_SET(decaps)(ss, ct, sk);
}
