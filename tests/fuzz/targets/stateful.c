/* The decoders of LMS, HSS, XMSS and XMSS^MT: of public keys, signatures and secret keys. Trees are
 * slow to build, so run.py makes valid samples with the lab's model, and links them in. */
#include "fuzz.h"
#include "pqkit/lms.h"
#include "pqkit/xmss.h"

enum { CHECK_BYTES = 16, MOST_SIGNATURE_BYTES = 6000 };

typedef struct {
    pqkit_status (*verify)(const uint8_t *, size_t, const uint8_t *, size_t, const uint8_t *,
                           size_t);
    pqkit_status (*verify_init)(pqkit_stateful_stream *, const uint8_t *, size_t, const uint8_t *,
                                size_t);
    void (*update)(pqkit_stateful_stream *, const uint8_t *, size_t);
    pqkit_status (*verify_finish)(pqkit_stateful_stream *);
    pqkit_status (*inspect)(pqkit_stateful_info *, const uint8_t *, size_t);
    pqkit_status (*derive_public_key)(uint8_t *, size_t, const uint8_t *, size_t);
    pqkit_status (*sign_init)(pqkit_stateful_stream *, uint8_t *, size_t);
    pqkit_status (*sign_finish)(uint8_t *, size_t, pqkit_stateful_stream *, const pqkit_commit *);
    void (*hash)(uint8_t *out, const uint8_t *in, size_t length);
} group;

static void hash_sha256(uint8_t *out, const uint8_t *in, size_t length) {
    pqkit_sha2_256(out, in, length);
}

static void hash_sha512(uint8_t *out, const uint8_t *in, size_t length) {
    pqkit_sha2_512(out, in, length);
}

static void hash_shake128(uint8_t *out, const uint8_t *in, size_t length) {
    pqkit_shake128(out, CHECK_BYTES, in, length);
}

static void hash_shake256(uint8_t *out, const uint8_t *in, size_t length) {
    pqkit_shake256(out, CHECK_BYTES, in, length);
}

static pqkit_status lms_sha256_sign_init(pqkit_stateful_stream *stream, uint8_t *key, size_t size) {
    return pqkit_lms_sha256_sign_init(stream, key, size, PQKIT_DETERMINISTIC);
}

static pqkit_status lms_shake256_sign_init(pqkit_stateful_stream *stream, uint8_t *key,
                                           size_t size) {
    return pqkit_lms_shake256_sign_init(stream, key, size, PQKIT_DETERMINISTIC);
}

#define GROUP(scheme, function, mt, sign_init)                                                     \
    {pqkit_##scheme##_##function##_##mt##verify,                                                   \
     pqkit_##scheme##_##function##_##mt##verify_init,                                              \
     pqkit_##scheme##_##function##_update,                                                         \
     pqkit_##scheme##_##function##_verify_finish,                                                  \
     pqkit_##scheme##_##function##_inspect,                                                        \
     pqkit_##scheme##_##function##_derive_public_key,                                              \
     sign_init,                                                                                    \
     pqkit_##scheme##_##function##_sign_finish,                                                    \
     hash_##function}

/* In the order of STATEFUL_SAMPLES in run.py. */
static const group GROUPS[] = {
    GROUP(lms, sha256, , lms_sha256_sign_init),
    GROUP(lms, sha256, , lms_sha256_sign_init),
    GROUP(lms, shake256, , lms_shake256_sign_init),
    GROUP(xmss, sha256, , pqkit_xmss_sha256_sign_init),
    GROUP(xmss, sha256, mt_, pqkit_xmss_sha256_sign_init),
    GROUP(xmss, sha512, , pqkit_xmss_sha512_sign_init),
    GROUP(xmss, shake128, , pqkit_xmss_shake128_sign_init),
    GROUP(xmss, shake256, , pqkit_xmss_shake256_sign_init),
};

typedef struct {
    buffer public_key, signature, secret_key;
} sample;

extern const sample SAMPLES[COUNT_OF(GROUPS)];
static const uint8_t MESSAGE[8] = {'f', 'i', 'r', 'm', 'w', 'a', 'r', 'e'};

/* An HSS pair with one level is also valid without the first four bytes of each, but edits do not
 * shift bytes. */
static void try_signature(const group *s, const sample *valid, input *in) {
    buffer signature = resized(valid->signature, in), key = resized(valid->public_key, in);
    const pqkit_status status = s->verify(signature.bytes, signature.length, MESSAGE,
                                          sizeof MESSAGE, key.bytes, key.length);
    if (same(key, valid->public_key)) {
        REQUIRE(status == (same(signature, valid->signature) ? PQKIT_OK : PQKIT_ERROR_SIGNATURE));
    } else {
        REQUIRE(status == PQKIT_ERROR_SIGNATURE || status == PQKIT_ERROR_PUBLIC_KEY);
    }

    pqkit_stateful_stream stream;
    const pqkit_status begun =
        s->verify_init(&stream, signature.bytes, signature.length, key.bytes, key.length);
    s->update(&stream, MESSAGE, 3);
    s->update(&stream, MESSAGE + 3, sizeof MESSAGE - 3);
    const pqkit_status finished = s->verify_finish(&stream);
    REQUIRE(begun == PQKIT_OK ? finished == status
                              : begun == status && finished == PQKIT_ERROR_STATE);
    free(signature.bytes);
    free(key.bytes);
}

static int store(void *commits, const uint8_t *key, size_t length) {
    (void)key;
    (void)length;
    ++*(int *)commits;
    return 0;
}

/* Signing moves a key on by exactly one, or refuses and leaves it as it was. */
static void try_signing(const group *s, buffer key, pqkit_status checked,
                        const pqkit_stateful_info *before) {
    int commits = 0;
    const pqkit_commit commit = {store, &commits};
    buffer signature = filled(before->signature_bytes, 1);
    pqkit_stateful_stream stream;
    const pqkit_status spent = before->signatures_left > 0 ? PQKIT_OK : PQKIT_ERROR_EXHAUSTED;
    const pqkit_status begun = s->sign_init(&stream, key.bytes, key.length);
    REQUIRE(begun == (checked == PQKIT_OK ? spent : checked));
    const pqkit_status status = s->sign_finish(signature.bytes, signature.length, &stream, &commit);
    REQUIRE(status == (begun == PQKIT_OK ? PQKIT_OK : PQKIT_ERROR_STATE));
    REQUIRE(commits == (status == PQKIT_OK) && is_zero(signature) == (status != PQKIT_OK));

    pqkit_stateful_info after;
    REQUIRE(s->inspect(&after, key.bytes, key.length) == checked);
    REQUIRE(after.signatures_made == before->signatures_made + (uint64_t)commits);
    free(signature.bytes);
}

/* Most edited keys get a new check, which lets them through to the code behind it. */
static void try_secret_key(const group *s, const sample *valid, bool is_sealed, input *in) {
    buffer key = resized(valid->secret_key, in);
    if (is_sealed && key.length >= CHECK_BYTES) {
        uint8_t digest[64];
        s->hash(digest, key.bytes, key.length - CHECK_BYTES);
        memcpy(key.bytes + key.length - CHECK_BYTES, digest, CHECK_BYTES);
    }
    pqkit_stateful_info info;
    const pqkit_status checked = s->inspect(&info, key.bytes, key.length);
    REQUIRE(checked == PQKIT_OK || checked == PQKIT_ERROR_SECRET_KEY);
    REQUIRE(is_sealed || (checked == PQKIT_OK) == same(key, valid->secret_key));

    buffer public_key = filled(info.public_key_bytes, 1);
    REQUIRE(s->derive_public_key(public_key.bytes, public_key.length, key.bytes, key.length) ==
            checked);
    if (info.signature_bytes <= MOST_SIGNATURE_BYTES) {
        try_signing(s, key, checked, &info);
    }
    free(public_key.bytes);
    free(key.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {data, size};
    const size_t which = take(&in, 1) % COUNT_OF(GROUPS);
    const unsigned choice = take(&in, 1) % 8;
    if (choice < 4) {
        try_signature(&GROUPS[which], &SAMPLES[which], &in);
    } else {
        try_secret_key(&GROUPS[which], &SAMPLES[which], choice > 4, &in);
    }
    return 0;
}
