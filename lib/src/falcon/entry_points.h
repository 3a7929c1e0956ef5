/* The public functions of one parameter set. The including file defines NAME(), BYTES(), LOGN,
 * IS_PADDED and NORM_BOUND. */
#include "common/secret.h"
#include "falcon/keys.h"
#include "falcon/message.h"
#include "falcon/sign.h"
#include "falcon/verify.h"

enum {
    PUBLIC_KEY_BYTES = BYTES(PUBLIC_KEY),
    SECRET_KEY_BYTES = BYTES(SECRET_KEY),
    SIGNATURE_BYTES = BYTES(SIGNATURE),
    SEED_BYTES = PQKIT_FALCON_KEYGEN_SEED_BYTES,

    /* What a stream was begun for, and what marks a prepared key. Wiping makes either zero. */
    SIGNING = 0x40 + (0x10 * IS_PADDED) + LOGN,
    VERIFYING = 0x80 + (0x10 * IS_PADDED) + LOGN,
    PREPARED = 0xFA1C00 + LOGN
};

static const params SET = {LOGN, IS_PADDED, SIGNATURE_BYTES, BYTES(LONGEST_SIGNATURE), NORM_BOUND};

typedef NAME(prepared_secret_key) prepared_secret_key;

_Static_assert(sizeof((prepared_secret_key *)0)->tree == 8 * TREE_NUMBERS(LOGN),
               "the header's size");
_Static_assert((8 * KEYGEN_WORDS(LOGN)) + 7 <= BYTES(KEYGEN_WORKSPACE), "the header's size");
_Static_assert((8 * SIGN_WORDS(LOGN)) + 7 <= BYTES(SIGN_WORKSPACE), "the header's size");

#ifndef PQKIT_VERIFY_ONLY
#include "common/secret_products.h"

/* Scratch memory, with every type that it is used as. */
#define SPACE(count)                                                                               \
    union {                                                                                        \
        uint64_t words[count];                                                                     \
        uint32_t limbs[2 * (count)];                                                               \
        int16_t integers[4 * (count)];                                                             \
        sampler state;                                                                             \
    }

PQKIT_INLINE pqkit_status wiped(uint64_t *space, size_t words, pqkit_status status) {
    pqkit_falcon_wipe(space, words);
    pqkit_wipe_stack();
    return status;
}

PQKIT_INLINE uint64_t *aligned(void *workspace) {
    return (uint64_t *)(void *)((uint8_t *)workspace + ((0 - (uintptr_t)workspace) % 8));
}

/* ---- Keys ---- */

static pqkit_status with_keys_zeroed_unless_ok(uint8_t *public_key, uint8_t *secret_key,
                                               pqkit_status status) {
    if (status != PQKIT_OK) {
        pqkit_wipe(public_key, PUBLIC_KEY_BYTES);
        pqkit_wipe(secret_key, secret_key ? SECRET_KEY_BYTES : 0);
    }
    return status;
}

PQKIT_INLINE pqkit_status keygen_in(uint64_t *space, uint8_t *public_key, uint8_t *secret_key,
                                    const uint8_t *seed, const pqkit_rng *rng) {
    const pqkit_status status = pqkit_falcon_keygen(public_key, secret_key, seed, rng, space, LOGN);
    return with_keys_zeroed_unless_ok(public_key, secret_key,
                                      wiped(space, KEYGEN_WORDS(LOGN), status));
}

pqkit_status NAME(keygen)(uint8_t public_key[PUBLIC_KEY_BYTES],
                          uint8_t secret_key[SECRET_KEY_BYTES], const pqkit_rng *rng) {
    SPACE(KEYGEN_WORDS(LOGN)) own;
    return keygen_in(own.words, public_key, secret_key, NULL, rng);
}

pqkit_status NAME(keygen_from_seed)(uint8_t public_key[PUBLIC_KEY_BYTES],
                                    uint8_t secret_key[SECRET_KEY_BYTES],
                                    const uint8_t seed[SEED_BYTES]) {
    SPACE(KEYGEN_WORDS(LOGN)) own;
    return keygen_in(own.words, public_key, secret_key, seed, NULL);
}

pqkit_status NAME(keygen_from_seed_with_workspace)(uint8_t public_key[PUBLIC_KEY_BYTES],
                                                   uint8_t secret_key[SECRET_KEY_BYTES],
                                                   const uint8_t seed[SEED_BYTES], void *workspace,
                                                   size_t workspace_length) {
    if (workspace_length < BYTES(KEYGEN_WORKSPACE)) {
        return with_keys_zeroed_unless_ok(public_key, secret_key, PQKIT_ERROR_LENGTH);
    }
    return keygen_in(aligned(workspace), public_key, secret_key, seed, NULL);
}

pqkit_status NAME(derive_public_key)(uint8_t public_key[PUBLIC_KEY_BYTES],
                                     const uint8_t secret_key[SECRET_KEY_BYTES]) {
    SPACE(DERIVE_WORDS(LOGN)) own;
    const pqkit_status status =
        pqkit_falcon_derive_public_key(public_key, secret_key, own.words, LOGN);
    return with_keys_zeroed_unless_ok(public_key, NULL,
                                      wiped(own.words, DERIVE_WORDS(LOGN), status));
}

pqkit_status NAME(prepare_secret_key)(prepared_secret_key *prepared,
                                      const uint8_t secret_key[SECRET_KEY_BYTES]) {
    SPACE(GROW_SCRATCH(LOGN)) own;
    prepared->ready = PREPARED;
    const pqkit_status status =
        pqkit_falcon_prepare(prepared->tree, prepared->basis, secret_key, own.words, LOGN);
    if (status != PQKIT_OK) {
        pqkit_wipe(prepared, sizeof *prepared);
    }
    return wiped(own.words, GROW_SCRATCH(LOGN), status);
}

/* ---- Signing ---- */

static pqkit_status start_signing(pqkit_falcon_stream *stream, const uint8_t *secret_key,
                                  const pqkit_rng *rng) {
    pqkit_wipe(stream, sizeof *stream);
    const bool has_nonce = pqkit_draw(stream->nonce, NONCE_BYTES, rng) != NULL;
    pqkit_wipe_stack(); /* the generator's own state may lie there */
    if (!has_nonce) {
        pqkit_wipe(stream, sizeof *stream);
        return PQKIT_ERROR_RNG;
    }
    declassify(stream->nonce, NONCE_BYTES); /* it is part of the signature */
    pqkit_falcon_start_message(&stream->sponge, stream->nonce);
    stream->key = secret_key;
    stream->purpose = SIGNING;
    return PQKIT_OK;
}

pqkit_status NAME(sign_init)(pqkit_falcon_stream *stream,
                             const uint8_t secret_key[SECRET_KEY_BYTES], const pqkit_rng *rng) {
    return start_signing(stream, secret_key, rng);
}

/* Signs unless `status` is an error already, and ends the stream. */
PQKIT_INLINE pqkit_status sign_in(uint64_t *space, size_t words, const sign_job *job,
                                  pqkit_status status) {
    if (status == PQKIT_OK && job->stream->purpose != SIGNING) {
        status = PQKIT_ERROR_STATE;
    }
    if (status == PQKIT_OK) {
        status = wiped(space, words, pqkit_falcon_sign(job, space));
    }
    if (status != PQKIT_OK) {
        pqkit_wipe(job->signature, SIGNATURE_BYTES);
        *job->signature_length = 0;
    }
    pqkit_wipe(job->stream, sizeof *job->stream);
    return status;
}

static pqkit_status sign_on_stack(const sign_job *job, pqkit_status status) {
    SPACE(SIGN_WORDS(LOGN)) own;
    return sign_in(own.words, SIGN_WORDS(LOGN), job, status);
}

pqkit_status NAME(sign_finish)(uint8_t signature[SIGNATURE_BYTES], size_t *signature_length,
                               pqkit_falcon_stream *stream, const pqkit_rng *rng) {
    const sign_job job = {&SET, signature, signature_length, stream, rng, NULL, NULL};
    return sign_on_stack(&job, PQKIT_OK);
}

pqkit_status NAME(sign_finish_with_workspace)(uint8_t signature[SIGNATURE_BYTES],
                                              size_t *signature_length, pqkit_falcon_stream *stream,
                                              const pqkit_rng *rng, void *workspace,
                                              size_t workspace_length) {
    const sign_job job = {&SET, signature, signature_length, stream, rng, NULL, NULL};
    const bool fits = workspace_length >= BYTES(SIGN_WORKSPACE);
    return sign_in(fits ? aligned(workspace) : NULL, SIGN_WORDS(LOGN), &job,
                   fits ? PQKIT_OK : PQKIT_ERROR_LENGTH);
}

pqkit_status NAME(sign)(uint8_t signature[SIGNATURE_BYTES], size_t *signature_length,
                        const uint8_t *message, size_t message_length,
                        const uint8_t secret_key[SECRET_KEY_BYTES], const pqkit_rng *rng) {
    pqkit_falcon_stream stream;
    const pqkit_status status = start_signing(&stream, secret_key, rng);
    pqkit_falcon_update(&stream, message, message_length);
    const sign_job job = {&SET, signature, signature_length, &stream, rng, NULL, NULL};
    return sign_on_stack(&job, status);
}

pqkit_status NAME(sign_prepared)(uint8_t signature[SIGNATURE_BYTES], size_t *signature_length,
                                 const uint8_t *message, size_t message_length,
                                 const prepared_secret_key *prepared, const pqkit_rng *rng) {
    pqkit_falcon_stream stream;
    pqkit_status status = PQKIT_ERROR_SECRET_KEY;
    if (prepared->ready == PREPARED) {
        status = start_signing(&stream, NULL, rng);
        pqkit_falcon_update(&stream, message, message_length);
    }
    SPACE(SIGN_PREPARED_WORDS(LOGN)) own;
    const sign_job job = {&SET, signature,      signature_length, &stream,
                          rng,  prepared->tree, prepared->basis};
    return sign_in(own.words, SIGN_PREPARED_WORDS(LOGN), &job, status);
}
#endif

/* ---- Verification ---- */

pqkit_status NAME(verify_init)(pqkit_falcon_stream *stream, const uint8_t *signature,
                               size_t signature_length,
                               const uint8_t public_key[PUBLIC_KEY_BYTES]) {
    pqkit_wipe(stream, sizeof *stream);
    if (!has_frame(signature, signature_length, &SET)) {
        return PQKIT_ERROR_SIGNATURE;
    }
    pqkit_falcon_start_message(&stream->sponge, signature + 1);
    stream->key = public_key;
    stream->signature = signature;
    stream->signature_length = (uint16_t)signature_length;
    stream->purpose = VERIFYING;
    return PQKIT_OK;
}

pqkit_status NAME(verify_finish)(pqkit_falcon_stream *stream) {
    _Alignas(4) int16_t scratch[2 << LOGN];
    const pqkit_status status = stream->purpose == VERIFYING
                                    ? pqkit_falcon_verify(stream, scratch, &SET)
                                    : PQKIT_ERROR_STATE;
    pqkit_wipe(stream, sizeof *stream);
    return status;
}

pqkit_status NAME(verify)(const uint8_t *signature, size_t signature_length, const uint8_t *message,
                          size_t message_length, const uint8_t public_key[PUBLIC_KEY_BYTES]) {
    pqkit_falcon_stream stream;
    const pqkit_status status = NAME(verify_init)(&stream, signature, signature_length, public_key);
    if (status != PQKIT_OK) {
        return status;
    }
    pqkit_falcon_update(&stream, message, message_length);
    return NAME(verify_finish)(&stream);
}
