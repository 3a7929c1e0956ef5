/* SamplePolyCBD (Algorithm 8) for eta = 2. */
#include <string.h>

#include "common/bytes.h"
#include "ml-kem/poly.h"

void pqkit_ml_kem_add_cbd2(poly *acc, pqkit_keccak_state *prf) {
    uint8_t bytes[N / 2];
    pqkit_keccak_permute(prf);
    pqkit_keccak_extract_lanes(bytes, prf, 0, sizeof bytes / KECCAK_LANE_BYTES);
    for (size_t at = 0; at < N; at += 8) {
        const uint32_t bits = load_le32(bytes + at / 2);
        uint32_t sums = (bits & 0x55555555) + (bits >> 1 & 0x55555555);
        for (size_t i = at; i < at + 8; i++, sums >>= 4) {
            acc->coefficients[i] =
                (int16_t)(acc->coefficients[i] + (int32_t)(sums & 3) - (int32_t)(sums >> 2 & 3));
        }
    }
}

void pqkit_ml_kem_sample_cbd2(poly *out, pqkit_keccak_state *prf) {
    memset(out, 0, sizeof *out);
    pqkit_ml_kem_add_cbd2(out, prf);
}
