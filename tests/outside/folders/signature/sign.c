/* Tests plant faults by replacing pieces of this text. tests/outside/toys.py is its model. */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "randombytes.h"

enum { KEY = 32, SALT = 16, TAG = 32 };

static void make_tag(uint8_t *tag, const uint8_t *pk, const uint8_t *salt, const uint8_t *message,
                     size_t length) {
    shake256incctx state;
    shake256_inc_init(&state);
    shake256_inc_absorb(&state, pk, KEY);
    shake256_inc_absorb(&state, salt, SALT);
    shake256_inc_absorb(&state, message, length);
    shake256_inc_finalize(&state);
    shake256_inc_squeeze(tag, TAG, &state);
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, KEY);
    shake256(pk, KEY, sk, KEY);
    return 0;
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    uint8_t pk[KEY];
    shake256(pk, KEY, sk, KEY);
    memmove(sm + SALT + TAG, m, mlen);
    randombytes(sm, SALT);
    make_tag(sm + SALT, pk, sm, sm + SALT + TAG, mlen);
    *smlen = mlen + SALT + TAG;
    return 0;
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    uint8_t tag[TAG];
    if (smlen < SALT + TAG) {
        return -1;
    }
    *mlen = smlen - SALT - TAG;
    make_tag(tag, pk, sm, sm + SALT + TAG, *mlen);
    if (memcmp(tag, sm + SALT, TAG) != 0) {
        memset(m, 0, smlen);
        return -1;
    }
    memmove(m, sm + SALT + TAG, *mlen);
    return 0;
}
