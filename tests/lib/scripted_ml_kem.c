/* ML-KEM's samplers, on the blocks that a test chose. */
#include "ml-kem/poly.h"
#include "scripted_permutation.h"

#define SCRIPTED(kernel)                                                                           \
    void scripted_##kernel(poly *p, const uint8_t *blocks) {                                       \
        pqkit_keccak_state state;                                                                  \
        load_block(&state, NULL, blocks);                                                          \
        pqkit_ml_kem_##kernel(p, &state);                                                          \
    }

SCRIPTED(sample_uniform)
SCRIPTED(sample_ntt_cbd2)
SCRIPTED(sample_ntt_cbd3)
SCRIPTED(add_cbd2)

void scripted_mac_sampled(poly *acc, const uint8_t *blocks, const poly *b) {
    pqkit_keccak_state state;
    load_block(&state, NULL, blocks);
    pqkit_ml_kem_mac_sampled(acc, &state, b);
}
