/* Defines the NIST API of the signature scheme whose api.h was included first. */
#include <string.h>

#ifndef PQKIT_VERIFY_ONLY
#include "common/nist_rng.h"
#endif

#ifndef PQKIT_VERIFY_ONLY
int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    return PQKIT_NIST_SET(keygen)(pk, sk, &RANDOMBYTES);
}

int crypto_sign_signature(unsigned char *sig, size_t *siglen, const unsigned char *m, size_t mlen,
                          const unsigned char *sk) {
    const pqkit_status status = PQKIT_NIST_SET(sign)(sig, m, mlen, NULL, 0, sk, &RANDOMBYTES);
    *siglen = status == PQKIT_OK ? CRYPTO_BYTES : 0;
    return status;
}
#endif

int crypto_sign_verify(const unsigned char *sig, size_t siglen, const unsigned char *m, size_t mlen,
                       const unsigned char *pk) {
    return PQKIT_NIST_SET(verify)(sig, siglen, m, mlen, NULL, 0, pk);
}

static void move(unsigned char *to, const unsigned char *from, size_t length) {
    if (length > 0) { /* an empty message may be NULL, which memmove does not take */
        memmove(to, from, length);
    }
}

#ifndef PQKIT_VERIFY_ONLY
int crypto_sign(unsigned char *sm, pqkit_nist_length *smlen, const unsigned char *m,
                pqkit_nist_length mlen, const unsigned char *sk) {
    *smlen = 0;
    if (mlen > SIZE_MAX - CRYPTO_BYTES) {
        return PQKIT_ERROR_LENGTH;
    }
    const size_t length = (size_t)mlen;
    unsigned char *moved = sm + CRYPTO_BYTES;
    move(moved, m, length);
    const pqkit_status status = PQKIT_NIST_SET(sign)(sm, moved, length, NULL, 0, sk, &RANDOMBYTES);
    if (status == PQKIT_OK) {
        *smlen = CRYPTO_BYTES + mlen;
    } else if (m == sm) {
        move(sm, moved, length);
    } else if (m != moved) {
        pqkit_wipe(moved, length);
    }
    return status;
}
#endif

int crypto_sign_open(unsigned char *m, pqkit_nist_length *mlen, const unsigned char *sm,
                     pqkit_nist_length smlen, const unsigned char *pk) {
    *mlen = 0;
    if (smlen < CRYPTO_BYTES || smlen != (size_t)smlen) {
        return PQKIT_ERROR_SIGNATURE;
    }
    const size_t length = (size_t)smlen - CRYPTO_BYTES;
    const int status = crypto_sign_verify(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, length, pk);
    if (status == PQKIT_OK) {
        move(m, sm + CRYPTO_BYTES, length);
        *mlen = length;
    }
    return status;
}
