/* Runs the sampler on chosen bytes, or many times on its own generator. */
#include <string.h>

#include "falcon/sampler.h"

typedef struct request {
    uint64_t centre, ccs_squared;
} request;

static void start(sampler *state, unsigned logn, const request *wanted) {
    pqkit_sponge sponge;
    pqkit_sponge_init(&sponge, SHAKE256_RATE, SHAKE_SUFFIX);
    pqkit_sponge_absorb(&sponge, (const uint8_t *)wanted, sizeof *wanted);
    pqkit_falcon_start_sampler(state, &sponge, logn);
}

/* Gives the sample, and how many bytes it took. */
void probe_scripted(int32_t out[2], const request *wanted, const uint8_t bytes[512],
                    unsigned logn) {
    sampler state;
    uint32_t faults = 0;
    start(&state, logn, wanted);
    memcpy(state.source.buffer, bytes, sizeof state.source.buffer);
    state.source.used = 0;
    out[0] = pqkit_falcon_sample(&state, wanted->centre,
                                 pqkit_falcon_leaf(wanted->ccs_squared, &faults));
    out[1] = (int32_t)state.source.used;
}

/* Counts samples from -32 to 31, and gives the number of refills. */
uint32_t probe_histogram(uint32_t counts[64], const request *wanted, size_t samples,
                         unsigned logn) {
    sampler state;
    uint32_t faults = 0;
    start(&state, logn, wanted);
    const uint64_t first = state.source.counter;
    const uint64_t ccs = pqkit_falcon_leaf(wanted->ccs_squared, &faults);
    memset(counts, 0, 64 * sizeof *counts);
    for (size_t i = 0; i < samples; i++) {
        counts[(pqkit_falcon_sample(&state, wanted->centre, ccs) + 32) & 63]++;
    }
    return (uint32_t)(state.source.counter - first) / 8;
}

/* For each leaf: ccs, and whether it was out of range. */
void probe_leaves(uint64_t *out, const uint64_t *in, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t faults = 0;
        *out++ = pqkit_falcon_leaf(in[i], &faults);
        *out++ = faults != 0;
    }
}
