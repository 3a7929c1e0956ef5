/* Reaches the batches of hashes, and what the schemes over them leave behind. */
#include <string.h>

#include "hash/batch/batch.h"
#include "hash/sha3/batch.h"
#include "pqkit/lms.h"
#include "pqkit/slh_dsa.h"
#include "pqkit/xmss.h"
#include "residue.h"

enum { MOST_STATES = 16, STRIDE = 1024, MOST_MESSAGES = 64, UNTOUCHED = 0xA5 };

/* The states are 200 bytes each. `for_digests` is 0 or 1. */
int probe_permute(uint8_t *states, size_t count, size_t for_digests) {
    enum { BYTES = sizeof(pqkit_keccak_state) };
    pqkit_keccak_batch batches[MOST_STATES / KECCAK_WAYS] = {0};
    for (size_t i = 0; i < MOST_STATES; i++) {
        keccak_batch_xor_lanes(&batches[i / KECCAK_WAYS], i % KECCAK_WAYS, 0, states + i * BYTES,
                               KECCAK_LANES);
    }
    (for_digests ? pqkit_keccak_batch_choose_for_digests : pqkit_keccak_batch_choose)()(batches,
                                                                                        count);
    for (size_t i = 0; i < MOST_STATES; i += KECCAK_WAYS) {
        pqkit_keccak_batch_extract(states + i * BYTES, BYTES, &batches[i / KECCAK_WAYS],
                                   KECCAK_LANES);
    }
    return 0;
}

/* Hashes `count` messages: `shared`, then their own part of `own`. Returns how many bytes were
 * written that are no digest's. */
int probe_hash(uint8_t *digests, size_t digest_bytes, size_t function, const uint8_t *shared,
               size_t shared_bytes, const uint8_t *own, size_t own_bytes, size_t count) {
    static uint8_t messages[MOST_MESSAGES][STRIDE], results[MOST_MESSAGES][STRIDE];
    hash_batch batch;
    memset(results, UNTOUCHED, sizeof results);
    pqkit_hash_batch_plan(&batch, (batch_function)function, shared, shared_bytes, own_bytes,
                          digest_bytes);
    pqkit_hash_batch_lay_out((uint8_t *)messages + 1, STRIDE, count, &batch);
    for (size_t i = 0; i < count; i++) {
        memcpy(messages[i] + 1 + batch.head_bytes, own + i * own_bytes, own_bytes);
    }
    pqkit_hash_batch_run((uint8_t *)results + 3, (uint8_t *)messages + 1, STRIDE, count, &batch);
    int stray = 0;
    for (size_t i = 0; i < MOST_MESSAGES; i++) {
        if (i < count) {
            memcpy(digests + i * digest_bytes, results[i] + 3, digest_bytes);
            memset(results[i] + 3, UNTOUCHED, digest_bytes);
        }
        for (size_t at = 0; at < 96; at++) {
            stray += results[i][at] != UNTOUCHED;
        }
    }
    return stray;
}

/* ---- Each makes a key from the seed, and then with `signs` a signature ---- */

static uint8_t public_key[132], secret_key[32768], signature[49856];

#define PROBE_SLH_DSA(set)                                                                         \
    int probe_##set(uint8_t *residue, const uint8_t *seed, size_t signs) {                         \
        if (!signs) {                                                                              \
            WATCH(residue, pqkit_slh_dsa_##set##_keygen_from_seed(public_key, secret_key, seed));  \
        }                                                                                          \
        WATCH(residue, pqkit_slh_dsa_##set##_sign(signature, NULL, 0, NULL, 0, secret_key,         \
                                                  PQKIT_DETERMINISTIC));                           \
    }

PROBE_SLH_DSA(sha2_128f)
PROBE_SLH_DSA(sha2_192f)
PROBE_SLH_DSA(shake_128f)

static int store_nowhere(void *context, const uint8_t *key, size_t length) {
    (void)context, (void)key, (void)length;
    return 0;
}

static const pqkit_commit COMMIT = {store_nowhere, NULL};

/* The rest of the arguments are the last ones of `sign`. */
#define PROBE_STATEFUL(group, parameters, ...)                                                     \
    int probe_##group(uint8_t *residue, const uint8_t *seed, size_t signs) {                       \
        pqkit_stateful_info info;                                                                  \
        if (pqkit_##group##_describe(&info, &(parameters)) != PQKIT_OK) {                          \
            return 1;                                                                              \
        }                                                                                          \
        if (!signs) {                                                                              \
            WATCH(residue, pqkit_##group##_keygen_from_seed(                                       \
                               public_key, info.public_key_bytes, secret_key,                      \
                               info.secret_key_bytes, &(parameters), seed, info.seed_bytes));      \
        }                                                                                          \
        WATCH(residue, pqkit_##group##_sign(signature, info.signature_bytes, NULL, 0, secret_key,  \
                                            info.secret_key_bytes, __VA_ARGS__));                  \
    }

static const pqkit_lms_parameters LMS = {32, 1, {{5, 2}}};
static const pqkit_xmss_parameters XMSS = {24, 20, 4};

PROBE_STATEFUL(lms_shake256, LMS, &COMMIT, PQKIT_DETERMINISTIC)
PROBE_STATEFUL(xmss_sha256, XMSS, &COMMIT)
