/* The KEMs besides ML-KEM, which tests/fuzz/run.py lists from the manifests. */
#ifndef KEMS_H
#define KEMS_H

#include <stdbool.h>

#include "pqkit/common.h"

typedef struct {
    size_t public_key, secret_key, ciphertext, shared_secret, keygen_seed, encaps_seed;
    pqkit_status (*keygen)(uint8_t *, uint8_t *, const uint8_t *);
    pqkit_status (*encaps)(uint8_t *, uint8_t *, const uint8_t *, const uint8_t *);
    pqkit_status (*decaps)(uint8_t *, const uint8_t *, const uint8_t *);
    bool is_costly;
} kem;

extern const kem KEMS[];
extern const size_t KEM_COUNT;

#endif
