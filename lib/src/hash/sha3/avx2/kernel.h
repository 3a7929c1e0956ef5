/* One vector permutation. Every width and instruction set is compiled from this, so that what
 * differs between them is the compiler's choice of instructions. The including file defines KERNEL,
 * its name; BATCHES, 1 or 2; ROUNDS_TARGET; and ROTATE. */
#include "hash/sha3/avx2/kernels.h"

typedef uint64_t word __attribute__((vector_size(32 * BATCHES), may_alias));
typedef uint64_t batch_lane __attribute__((vector_size(32), may_alias));

#include "hash/sha3/avx2/rounds.h"

#define LANE(batch, i) (*(batch_lane *)batches[batch].lanes[i])

ROUNDS_STEP void permute(pqkit_keccak_batch *batches, bool is_whole) {
    word a[KECCAK_LANES];
    EACH_LANE(i, KECCAK_LANES) {
#if BATCHES == 1
        a[i] = LANE(0, i);
#else
        a[i] = __builtin_shufflevector(LANE(0, i), LANE(1, i), 0, 1, 2, 3, 4, 5, 6, 7);
#endif
    }
    keccak_rounds(a, is_whole);
    EACH_LANE(i, KECCAK_LANES) {
        if (is_whole || i < KECCAK_PLANE_LANES) {
            LANE(0, i) = __builtin_shufflevector(a[i], a[i], 0, 1, 2, 3);
#if BATCHES == 2
            LANE(1, i) = __builtin_shufflevector(a[i], a[i], 4, 5, 6, 7);
#endif
        }
    }
}

ROUNDS_TARGET void KERNEL(pqkit_keccak_batch *batches, bool is_whole) {
    permute(batches, is_whole);
}
