/* ML-DSA's samplers, on the blocks that a test chose, and its rounding on every input. */
#include "ml-dsa/matrix.h"
#include "ml-dsa/rounding.h"
#include "ml-dsa/sample.h"
#include "scripted_permutation.h"

void scripted_mac_entry(poly *acc, const uint8_t *blocks, const poly *b) {
    pqkit_keccak_state state;
    load_block(&state, NULL, blocks);
    pqkit_ml_dsa_mac_entry(acc, &state, b);
}

void scripted_sample_s(poly *out, const uint8_t *blocks, unsigned eta) {
    pqkit_sponge sponge;
    pqkit_sponge_init(&sponge, SHAKE256_RATE, SHAKE_SUFFIX);
    load_block(&sponge.state, NULL, blocks);
    (eta == 2 ? pqkit_ml_dsa_sample_s2 : pqkit_ml_dsa_sample_s4)(out, &sponge);
}

/* How many of every `step`-th r break Algorithm 36, written here as the standard has it. */
unsigned wrong_decompositions(int32_t gamma2, int32_t step) {
    const rounding narrow = ROUNDING(NARROW_GAMMA2);
    const rounding wide = ROUNDING(WIDE_GAMMA2);
    const rounding round = gamma2 == WIDE_GAMMA2 ? wide : narrow;
    unsigned wrong = 0;
    for (int32_t r = gamma2 - Q + 1; r < Q - gamma2; r += step) {
        const int32_t positive = (r + Q) % Q;
        int32_t r0 = positive % (2 * gamma2);
        r0 -= r0 > gamma2 ? 2 * gamma2 : 0;
        int32_t r1 = (positive - r0) / (2 * gamma2);
        if (positive - r0 == Q - 1) {
            r1 = 0;
            r0--;
        }
        wrong += (int32_t)high_bits(r, round) != r1 || low_bits(r, round) != r0;
    }
    return wrong;
}
