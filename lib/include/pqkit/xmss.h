/* XMSS and XMSS^MT (RFC 8391, SP 800-208). Read stateful.h first: it has the functions.
 *
 * pqkit_xmss_sha256_<function>     SHA2_*_256 and SHA2_*_192
 * pqkit_xmss_sha512_<function>     SHA2_*_512
 * pqkit_xmss_shake128_<function>   SHAKE_*_256
 * pqkit_xmss_shake256_<function>   SHAKE_*_512, SHAKE256_*_256 and SHAKE256_*_192
 *
 * XMSS and XMSS^MT give the same numbers to different sets, so a public key does not say which of
 * the two it is for. verify and verify_init are for XMSS, and mt_verify and mt_verify_init for
 * XMSS^MT. All other functions serve both.
 *
 * The seed is SK_SEED || SK_PRF || SEED, and one-time keys follow from it by PRF_keygen of
 * SP 800-208. Signing is deterministic. */
#ifndef PQKIT_XMSS_H
#define PQKIT_XMSS_H

#include "stateful.h"

PQKIT_BEGIN_PUBLIC

/* For XMSS-SHA2_10_256: {32, 10, 1}. For XMSSMT-SHA2_40/8_256: {32, 40, 8}. */
typedef struct pqkit_xmss_parameters {
    uint8_t n;      /* 24, 32 or 64 */
    uint8_t height; /* h, of all layers together */
    uint8_t layers; /* d; 1 for XMSS */
} pqkit_xmss_parameters;

#define PQKIT_XMSS_SEED_BYTES(n) (3 * (n))
#define PQKIT_XMSS_PUBLIC_KEY_BYTES(n) (4 + 2 * (n))

/* len of RFC 8391: the hash chains of a one-time key. */
#define PQKIT_XMSS_CHAINS(n) (2 * (n) + 3)

#define PQKIT_XMSS_SIGNATURE_BYTES(n, h, d)                                                        \
    (((d) == 1 ? 4 : ((h) + 7) / 8) + (n) * (1 + (d) * PQKIT_XMSS_CHAINS(n) + (h)))
#define PQKIT_XMSS_SECRET_KEY_BYTES(n, h, d)                                                       \
    (56 + (n) * (3 + (d) * PQKIT_STATEFUL_TREE_NODES((h) / (d)) + ((d) - 1) * PQKIT_XMSS_CHAINS(n)))

#define PQKIT_XMSS_FUNCTIONS(name)                                                                 \
    PQKIT_STATEFUL_FUNCTIONS(name, pqkit_xmss_parameters);                                         \
    PQKIT_MUST_CHECK pqkit_status name(mt_verify)(                                                 \
        const uint8_t *signature, size_t signature_length, const uint8_t *message,                 \
        size_t message_length, const uint8_t *public_key, size_t public_key_length);               \
    PQKIT_MUST_CHECK pqkit_status name(mt_verify_init)(                                            \
        pqkit_stateful_stream * stream, const uint8_t *signature, size_t signature_length,         \
        const uint8_t *public_key, size_t public_key_length);                                      \
    PQKIT_MUST_CHECK pqkit_status name(sign)(uint8_t *signature, size_t signature_length,          \
                                             const uint8_t *message, size_t message_length,        \
                                             uint8_t *secret_key, size_t secret_key_length,        \
                                             const pqkit_commit *commit);                          \
    PQKIT_MUST_CHECK pqkit_status name(sign_init)(pqkit_stateful_stream * stream,                  \
                                                  uint8_t *secret_key, size_t secret_key_length)

#define PQKIT_XMSS_SHA256_NAME(function) pqkit_xmss_sha256_##function
#define PQKIT_XMSS_SHA512_NAME(function) pqkit_xmss_sha512_##function
#define PQKIT_XMSS_SHAKE128_NAME(function) pqkit_xmss_shake128_##function
#define PQKIT_XMSS_SHAKE256_NAME(function) pqkit_xmss_shake256_##function

PQKIT_XMSS_FUNCTIONS(PQKIT_XMSS_SHA256_NAME);
PQKIT_XMSS_FUNCTIONS(PQKIT_XMSS_SHA512_NAME);
PQKIT_XMSS_FUNCTIONS(PQKIT_XMSS_SHAKE128_NAME);
PQKIT_XMSS_FUNCTIONS(PQKIT_XMSS_SHAKE256_NAME);

PQKIT_END_PUBLIC

#endif
