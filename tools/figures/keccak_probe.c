/* Calls the Keccak permutations of a 64-bit back end, for tools/figures/kernels.py to time. */
#include "hash/sha3/batch.h"
#include "hash/sha3/keccak.h"

/* Permutes `states` <= 8 states, so many times. */
void probe_keccak(size_t states, size_t times) {
    static pqkit_keccak_state single;
    static pqkit_keccak_batch batches[2];
    pqkit_keccak_batch_permutation *const permute = pqkit_keccak_batch_choose();
    for (size_t i = 0; i < times; i++) {
        if (states == 1) {
            pqkit_keccak_permute(&single);
        } else {
            permute(batches, states);
        }
    }
}
