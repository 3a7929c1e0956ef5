/* The samplers that have no assembly form: they serve only prepared keys and ML-KEM-512. */
#include "ml-kem/sample.h"

#include "common/bytes.h"

size_t pqkit_ml_kem_uniform_batch(int16_t out[UNIFORM_BATCH], pqkit_keccak_state *xof,
                                  size_t *lane) {
    if (*lane == UNIFORM_START) {
        pqkit_keccak_permute(xof);
        *lane = 0;
    }
    uint8_t bytes[3 * KECCAK_LANE_BYTES];
    pqkit_keccak_extract_lanes(bytes, xof, *lane, 3);
    *lane += 3;

    size_t count = 0;
    for (size_t i = 0; i < sizeof bytes; i += 3) {
        int16_t candidates[2];
        split_three_bytes(candidates, bytes + i);
        out[count] = candidates[0];
        count += candidates[0] < Q;
        out[count] = candidates[1];
        count += candidates[1] < Q;
    }
    return count;
}

void pqkit_ml_kem_sample_uniform(poly *out, pqkit_keccak_state *xof) {
    size_t lane = UNIFORM_START;
    size_t count = 0;
    while (count + UNIFORM_BATCH <= N) {
        count += pqkit_ml_kem_uniform_batch(&out->coefficients[count], xof, &lane);
    }
    while (count < N) {
        int16_t last[UNIFORM_BATCH];
        const size_t accepted = pqkit_ml_kem_uniform_batch(last, xof, &lane);
        for (size_t i = 0; i < accepted && count < N; i++) {
            out->coefficients[count++] = last[i];
        }
    }
}

/* Four coefficients from the low 24 bits of `bits`. */
PQKIT_INLINE void cbd3_group(int16_t out[4], uint32_t bits) {
    const uint32_t ones = 0x249249;
    const uint32_t sums = (bits & ones) + (bits >> 1 & ones) + (bits >> 2 & ones);
    /* x - y + 3 in each 6-bit field. */
    const uint32_t biased = (sums & 0x1C71C7) + 0x0C30C3 - (sums >> 3 & 0x1C71C7);
    out[0] = (int16_t)((int32_t)(biased & 7) - 3);
    out[1] = (int16_t)((int32_t)(biased >> 6 & 7) - 3);
    out[2] = (int16_t)((int32_t)(biased >> 12 & 7) - 3);
    out[3] = (int16_t)((int32_t)(biased >> 18) - 3);
}

void pqkit_ml_kem_sample_cbd3(poly *out, pqkit_keccak_state *prf) {
    enum { BYTES = 3 * N / 4, BLOCK_LANES = SHAKE256_RATE / KECCAK_LANE_BYTES };
    /* The bytes wait at the end of the polynomial: its writes never overtake their reads. */
    uint8_t *in = (uint8_t *)out + sizeof *out - BYTES;
    pqkit_keccak_permute(prf);
    pqkit_keccak_extract_lanes(in, prf, 0, BLOCK_LANES);
    pqkit_keccak_permute(prf);
    pqkit_keccak_extract_lanes(in + SHAKE256_RATE, prf, 0, BYTES / KECCAK_LANE_BYTES - BLOCK_LANES);

    for (size_t at = 0; at < N; at += 16, in += 12) {
        const uint32_t words[3] = {load_le32(in), load_le32(in + 4), load_le32(in + 8)};
        cbd3_group(&out->coefficients[at], words[0]);
        cbd3_group(&out->coefficients[at + 4], words[0] >> 24 | words[1] << 8);
        cbd3_group(&out->coefficients[at + 8], words[1] >> 16 | words[2] << 16);
        cbd3_group(&out->coefficients[at + 12], words[2] >> 8);
    }
}
