#include "arithmetic/packing/packing.h"
#include "poly.h"

/* Two coefficients are four runs of mu / 2 bits, which are all counted at once. */
PQKIT_SPECIALISED void sample(poly *out, const uint8_t *in, unsigned mu) {
    const unsigned run = mu / 2;
    const uint32_t lowest_bits = (1U | 1U << run) * (1U | 1U << mu);
    const uint32_t count = (1U << run) - 1;
    for (int16_t *to = out->centred; to != out->centred + N; in += 2 * mu) {
        uint32_t pairs[8];
        unpack_eight(pairs, in, 2 * mu);
        PQKIT_UNROLL(8)
        for (size_t i = 0; i < 8; i++) {
            uint32_t counts = 0;
            PQKIT_UNROLL(5)
            for (unsigned bit = 0; bit < run; bit++) {
                counts += pairs[i] >> bit & lowest_bits;
            }
            *to++ = (int16_t)((counts & count) - (counts >> run & count));
            *to++ = (int16_t)((counts >> mu & count) - (counts >> (mu + run)));
        }
    }
}

void pqkit_saber_sample6(poly *out, const uint8_t *in) {
    sample(out, in, 6);
}

void pqkit_saber_sample8(poly *out, const uint8_t *in) {
    sample(out, in, 8);
}

void pqkit_saber_sample10(poly *out, const uint8_t *in) {
    sample(out, in, 10);
}
