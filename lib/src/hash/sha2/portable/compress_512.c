/* The SHA-512 compression function. The amounts are those of FIPS 180-4, section 4.1.3. */
#define WORD uint64_t
#define CORE(name) pqkit_sha2_512_##name
#define UPPER_SIGMA0 28, 34, 39
#define UPPER_SIGMA1 14, 18, 41
#define LOWER_SIGMA0 1, 8, 7
#define LOWER_SIGMA1 19, 61, 6

#include "hash/sha2/portable/rounds.h"
