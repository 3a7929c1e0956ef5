/* The SHA-2 functions with 32-bit words. */
#define WORD uint32_t
#define CORE(name) pqkit_sha2_256_##name

#include "hash/sha2/padding.h"

void pqkit_sha2_224_init(pqkit_sha2_256_context *context) {
    start(context, pqkit_sha2_224_initial, PQKIT_SHA2_224_BYTES);
}

void pqkit_sha2_224(uint8_t digest[PQKIT_SHA2_224_BYTES], const uint8_t *in, size_t in_length) {
    hash(digest, in, in_length, pqkit_sha2_224_init);
}

void pqkit_sha2_256_init(pqkit_sha2_256_context *context) {
    start(context, pqkit_sha2_256_initial, PQKIT_SHA2_256_BYTES);
}

void pqkit_sha2_256(uint8_t digest[PQKIT_SHA2_256_BYTES], const uint8_t *in, size_t in_length) {
    hash(digest, in, in_length, pqkit_sha2_256_init);
}
