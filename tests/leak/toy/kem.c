#include <string.h>

#include "api.h"
#include "crypto_declassify.h"
#include "randombytes.h"

enum { WORD = 4, SHARES = 2 * WORD };

void copy_shares(uint8_t *out, const uint8_t *shares);
void refresh(uint8_t *sk);

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, CRYPTO_SECRETKEYBYTES);
    memcpy(pk, sk + SHARES, CRYPTO_PUBLICKEYBYTES);
    return 0;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    randombytes(ct, WORD);
    memcpy(ss, pk, WORD);
    return 0;
}

void refresh(uint8_t *sk) {
    uint8_t mask[WORD];
    randombytes(mask, WORD);
    for (int i = 0; i < SHARES; i++) {
        sk[i] ^= mask[i % WORD];
    }
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t public_part[SHARES];
    uint8_t result[SHARES];
    copy_shares(public_part, sk + SHARES);
    crypto_declassify(public_part, SHARES);
    copy_shares(result, sk);
    crypto_declassify(result, SHARES);
    for (int i = 0; i < WORD; i++) {
        ss[i] = result[i] ^ result[WORD + i] ^ ct[i] ^ public_part[i];
    }
    return 0;
}
