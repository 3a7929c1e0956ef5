#include "api.h"
#include "randombytes.h"

static volatile unsigned char zeros[256];

__attribute__((noinline)) static unsigned char accepted(unsigned char index) {
    return zeros[index];
}

__attribute__((noinline)) static unsigned char reported(unsigned char index) {
    return zeros[index ^ 1];
}

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, CRYPTO_SECRETKEYBYTES);
    pk[0] = sk[0] ^ sk[1];
    return 0;
}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    randombytes(ss, CRYPTO_BYTES);
    ct[0] = ss[0] ^ pk[0];
    return 0;
}

int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
    ss[0] = ct[0] ^ sk[0] ^ sk[1] ^ accepted(sk[0]) ^ reported(sk[1]);
    return 0;
}
