/* A user's program, written against the first release. Never edit it to suit a change. */
#include <pqkit/lms.h>
#include <pqkit/ml_dsa.h>
#include <pqkit/ml_kem.h>
#include <pqkit/sha3.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    if (!(condition)) {                                                                            \
        return __LINE__;                                                                           \
    }

static const uint8_t MESSAGE[] = "firmware";

static int count_up(void *context, uint8_t *out, size_t length) {
    uint8_t *next = context;
    for (size_t i = 0; i < length; i++) {
        out[i] = (*next)++;
    }
    return 0;
}

static int count_stores(void *context, const uint8_t *secret_key, size_t length) {
    ++*(int *)context;
    return secret_key == NULL || length == 0;
}

static void print_digest(const uint8_t *bytes, size_t length) {
    uint8_t digest[32];
    pqkit_sha3_256(digest, bytes, length);
    for (size_t i = 0; i < 8; i++) {
        printf("%02x", digest[i]);
    }
    printf("\n");
}

static int exchange(const pqkit_rng *rng) {
    uint8_t public_key[PQKIT_ML_KEM_768_PUBLIC_KEY_BYTES];
    uint8_t secret_key[PQKIT_ML_KEM_768_SECRET_KEY_BYTES];
    uint8_t ciphertext[PQKIT_ML_KEM_768_CIPHERTEXT_BYTES];
    uint8_t sent[PQKIT_ML_KEM_SHARED_SECRET_BYTES];
    uint8_t received[PQKIT_ML_KEM_SHARED_SECRET_BYTES];
    CHECK(pqkit_ml_kem_768_keygen(public_key, secret_key, rng) == PQKIT_OK)
    CHECK(pqkit_ml_kem_768_encaps(ciphertext, sent, public_key, rng) == PQKIT_OK)
    CHECK(pqkit_ml_kem_768_decaps(received, ciphertext, secret_key) == PQKIT_OK)
    CHECK(memcmp(sent, received, sizeof sent) == 0)
    print_digest(ciphertext, sizeof ciphertext);
    CHECK(pqkit_ml_kem_768_keygen(public_key, secret_key, NULL) == PQKIT_ERROR_RNG)
    return 0;
}

static int sign(const pqkit_rng *rng) {
    uint8_t public_key[PQKIT_ML_DSA_44_PUBLIC_KEY_BYTES];
    uint8_t secret_key[PQKIT_ML_DSA_44_SECRET_KEY_BYTES];
    uint8_t signature[PQKIT_ML_DSA_44_SIGNATURE_BYTES];
    CHECK(pqkit_ml_dsa_44_keygen(public_key, secret_key, rng) == PQKIT_OK)
    CHECK(pqkit_ml_dsa_44_sign(signature, MESSAGE, 8, NULL, 0, secret_key, PQKIT_DETERMINISTIC) ==
          PQKIT_OK)
    pqkit_wipe(secret_key, sizeof secret_key);
    CHECK(pqkit_ml_dsa_44_verify(signature, sizeof signature, MESSAGE, 8, NULL, 0, public_key) == 0)
    CHECK(pqkit_ml_dsa_44_verify(signature, sizeof signature, MESSAGE, 7, NULL, 0, public_key) ==
          PQKIT_ERROR_SIGNATURE)
    print_digest(signature, sizeof signature);
    return 0;
}

static int sign_in_pieces(const pqkit_rng *rng) {
    static uint8_t workspace[PQKIT_ML_DSA_44_SIGN_WORKSPACE_BYTES];
    uint8_t seed[PQKIT_ML_DSA_44_KEYGEN_SEED_BYTES];
    uint8_t public_key[PQKIT_ML_DSA_44_PUBLIC_KEY_BYTES];
    uint8_t secret_key[PQKIT_ML_DSA_44_SECRET_KEY_BYTES];
    uint8_t signature[PQKIT_ML_DSA_44_SIGNATURE_BYTES];
    uint8_t mu[PQKIT_ML_DSA_MU_BYTES];
    pqkit_ml_dsa_stream stream;
    CHECK(rng->fill(rng->context, seed, sizeof seed) == 0)
    CHECK(pqkit_ml_dsa_44_keygen_from_seed_with_workspace(public_key, secret_key, seed, workspace,
                                                          sizeof workspace) == PQKIT_OK)
    CHECK(pqkit_ml_dsa_44_mu_init(&stream, NULL, 0, public_key) == PQKIT_OK)
    pqkit_ml_dsa_update(&stream, MESSAGE, 4);
    pqkit_ml_dsa_update(&stream, MESSAGE + 4, 4);
    CHECK(pqkit_ml_dsa_mu_finish(mu, &stream) == PQKIT_OK)
    CHECK(pqkit_ml_dsa_44_sign_mu_with_workspace(signature, mu, secret_key, PQKIT_DETERMINISTIC,
                                                 workspace, sizeof workspace) == PQKIT_OK)
    CHECK(pqkit_ml_dsa_44_verify_init(&stream, signature, sizeof signature, NULL, 0, public_key) ==
          PQKIT_OK)
    pqkit_ml_dsa_update(&stream, MESSAGE, 8);
    CHECK(pqkit_ml_dsa_44_verify_finish(&stream) == PQKIT_OK)
    CHECK(pqkit_ml_dsa_44_verify_finish(&stream) == PQKIT_ERROR_STATE)
    print_digest(signature, sizeof signature);
    return 0;
}

static int sign_with_state(const pqkit_rng *rng) {
    const pqkit_lms_parameters set = {.n = 32, .levels = 1, .level = {{5, 2}}};
    uint8_t public_key[PQKIT_LMS_PUBLIC_KEY_BYTES(32)];
    uint8_t secret_key[PQKIT_LMS_SECRET_KEY_BYTES(32, 5)];
    uint8_t signature[PQKIT_LMS_SIGNATURE_BYTES(32, 5, 2)];
    int stores = 0;
    const pqkit_commit commit = {count_stores, &stores};
    pqkit_stateful_info info;
    CHECK(pqkit_lms_sha256_keygen(public_key, sizeof public_key, secret_key, sizeof secret_key,
                                  &set, rng) == PQKIT_OK)
    CHECK(pqkit_lms_sha256_sign(signature, sizeof signature, MESSAGE, 8, secret_key,
                                sizeof secret_key, &commit, rng) == PQKIT_OK)
    CHECK(pqkit_lms_sha256_verify(signature, sizeof signature, MESSAGE, 8, public_key,
                                  sizeof public_key) == PQKIT_OK)
    CHECK(pqkit_lms_sha256_inspect(&info, secret_key, sizeof secret_key) == PQKIT_OK)
    CHECK(stores == 1 && info.signatures_made == 1 && info.signatures_left == 31)
    return 0;
}

int main(void) {
    int (*const steps[])(const pqkit_rng *) = {exchange, sign, sign_in_pieces, sign_with_state};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        uint8_t next = 0;
        const pqkit_rng rng = {count_up, &next};
        const int line = steps[i](&rng);
        if (line != 0) {
            printf("line %d failed\n", line);
            return 1;
        }
    }
    return 0;
}
