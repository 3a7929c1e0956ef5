/* What every part of pqkit shares: the status, the random number generator and wiping.
 *
 * Rules for all functions:
 * - Outputs come first, then inputs; a length follows its pointer.
 * - Byte buffers may have any alignment. NULL with length 0 is an empty buffer; no other pointer
 *   may be NULL. Outputs must not overlap each other or an input unless a header allows it.
 * - On failure every output is zeroed and the inputs are untouched.
 * - There is no heap and no global state, so every function is reentrant.
 *
 * A stateless set has functions pqkit_<set>_<function> and sizes PQKIT_<SET>_<THING>_BYTES. Names,
 * prototypes and values stay in later releases. These may change, so compile against the headers of
 * the library that you link: what a header calls private; the sizes of workspaces and of random
 * bytes drawn for masking; and the macros that only declare, which end in _FUNCTIONS, _NAME or
 * _BYTES(thing). */
#ifndef PQKIT_COMMON_H
#define PQKIT_COMMON_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
#define PQKIT_MUST_CHECK __attribute__((warn_unused_result))
#else
#define PQKIT_MUST_CHECK
#endif

#if defined(__GNUC__) && (defined(__ELF__) || defined(__APPLE__))
#define PQKIT_BEGIN_VISIBLE _Pragma("GCC visibility push(default)")
#define PQKIT_END_VISIBLE _Pragma("GCC visibility pop")
#else
#define PQKIT_BEGIN_VISIBLE
#define PQKIT_END_VISIBLE
#endif

/* What lies between these two has C linkage, and is all that a shared library exports. */
#ifdef __cplusplus
#define PQKIT_BEGIN_PUBLIC PQKIT_BEGIN_VISIBLE extern "C" {
#define PQKIT_END_PUBLIC                                                                           \
    }                                                                                              \
    PQKIT_END_VISIBLE
#else
#define PQKIT_BEGIN_PUBLIC PQKIT_BEGIN_VISIBLE
#define PQKIT_END_PUBLIC PQKIT_END_VISIBLE
#endif

PQKIT_BEGIN_PUBLIC

/* PQKIT_OK or a negative PQKIT_ERROR_* value. It is an int because Arm compilers disagree on the
 * size of an enum. */
typedef int pqkit_status;

enum {
    PQKIT_OK = 0,
    PQKIT_ERROR_RNG = -1,        /* the generator is missing, failed or gave unusable bytes */
    PQKIT_ERROR_PUBLIC_KEY = -2, /* the public key failed its check */
    PQKIT_ERROR_SECRET_KEY = -3, /* the secret key failed its check */
    PQKIT_ERROR_LENGTH = -4,     /* the function does not accept a length or a parameter */
    PQKIT_ERROR_STATE = -5,      /* a context was used out of order, or after it was wiped */
    PQKIT_ERROR_SIGNATURE = -6,  /* the signature is not valid */
    PQKIT_ERROR_EXHAUSTED = -7,  /* a stateful key has made its last signature */
    PQKIT_ERROR_COMMIT = -8      /* the caller could not store a stateful key's new state */
};

/* A short English description of a status, for logs. Never NULL. */
const char *pqkit_status_text(pqkit_status status);

/* The caller's cryptographic random number generator. `fill` writes `length` bytes to `out` and
 * returns 0, or returns anything else on failure. pqkit has no generator of its own. */
typedef struct pqkit_rng {
    int (*fill)(void *context, uint8_t *out, size_t length);
    void *context;
} pqkit_rng;

/* Zeroes memory in a way that the compiler cannot remove. Use it on secret keys, shared secrets,
 * prepared keys and hash contexts once they have served. */
void pqkit_wipe(void *memory, size_t length);

PQKIT_END_PUBLIC

#endif
