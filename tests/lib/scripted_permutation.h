/* Stands in for the permutation, so that a test can choose the output of an XOF. The last lane,
 * which no rate reaches, points to the next block. */
#include <string.h>

#include "hash/sha3/sponge.h"

static void load_block(pqkit_keccak_state *state, const uint8_t *block, const uint8_t *next) {
    memset(state, 0, sizeof *state);
    if (block != NULL) {
        pqkit_keccak_xor_lanes(state, 0, block, SHAKE128_RATE / KECCAK_LANE_BYTES);
    }
    state->lanes[KECCAK_LANES - 1] = (uintptr_t)next;
}

void pqkit_keccak_permute(pqkit_keccak_state *state) {
    const uint8_t *block = (const uint8_t *)(uintptr_t)state->lanes[KECCAK_LANES - 1];
    load_block(state, block, block + SHAKE128_RATE);
}
