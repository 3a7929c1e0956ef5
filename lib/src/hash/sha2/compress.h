/* The SHA-2 seam: a back end provides the two compression functions. Neither wipes its stack. */
#ifndef PQKIT_HASH_SHA2_COMPRESS_H
#define PQKIT_HASH_SHA2_COMPRESS_H

#include "pqkit/sha2.h"

/* Takes `count` >= 0 blocks, of 64 or 128 bytes at any alignment, into the chaining value. */
void pqkit_sha2_256_compress(uint32_t state[8], const uint8_t *blocks, size_t count);
void pqkit_sha2_512_compress(uint64_t state[8], const uint8_t *blocks, size_t count);

/* The constants of FIPS 180-4, sections 4.2 and 5.3. */
extern const uint32_t pqkit_sha2_256_k[64];
extern const uint64_t pqkit_sha2_512_k[80];
extern const uint32_t pqkit_sha2_224_initial[8], pqkit_sha2_256_initial[8];
extern const uint64_t pqkit_sha2_384_initial[8], pqkit_sha2_512_initial[8];
extern const uint64_t pqkit_sha2_512_224_initial[8], pqkit_sha2_512_256_initial[8];

#endif
