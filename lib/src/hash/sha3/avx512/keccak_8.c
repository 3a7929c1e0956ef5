/* Eight states in AVX-512: 32 registers, a rotation, and chi in one instruction. */
#include "common/intrinsics.h"

#define KERNEL pqkit_keccak_avx512_8
#define BATCHES 2
#define ROUNDS_TARGET PQKIT_TARGET(AVX512)
#define ROTATE(lanes, count) ((word)_mm512_rol_epi64((__m512i)(lanes), count))

#include "hash/sha3/avx2/kernel.h"
