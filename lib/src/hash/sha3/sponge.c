#include "hash/sha3/sponge.h"

#include "common/compiler.h"

static void xor_byte(pqkit_keccak_state *state, size_t position, uint32_t byte) {
    /* Two 32-bit shifts, because a variable 64-bit shift may be a library call. */
    const uint32_t word = byte << (8 * (position % 4));
    pqkit_keccak_xor_lane(state, position / KECCAK_LANE_BYTES,
                          (position & 4) != 0 ? (uint64_t)word << 32 : word);
}

static void end_padding(pqkit_keccak_state *state, unsigned rate) {
    pqkit_keccak_xor_lane(state, rate / KECCAK_LANE_BYTES - 1, (uint64_t)1 << 63);
}

/* How many of `length` bytes to move next: whole lanes up to the end of the block if there are any,
 * else what fits in the current lane. */
static size_t next_step(const pqkit_sponge *sponge, size_t length) {
    const size_t offset = sponge->position % KECCAK_LANE_BYTES;
    size_t room = KECCAK_LANE_BYTES - offset;
    if (offset == 0 && length >= KECCAK_LANE_BYTES) {
        room = (size_t)sponge->rate - sponge->position;
        length -= length % KECCAK_LANE_BYTES;
    }
    return length < room ? length : room;
}

void pqkit_sponge_init(pqkit_sponge *sponge, unsigned rate, unsigned suffix) {
    pqkit_keccak_clear(&sponge->state);
    sponge->rate = (uint8_t)rate;
    sponge->position = 0;
    sponge->suffix = (uint8_t)suffix;
    sponge->phase = SPONGE_ABSORBING;
}

PQKIT_NOINLINE void pqkit_sponge_absorb(pqkit_sponge *sponge, const uint8_t *in, size_t length) {
    PQKIT_ASSERT(sponge->phase == SPONGE_ABSORBING);
    while (length > 0) {
        const size_t step = next_step(sponge, length);
        const size_t lane = sponge->position / KECCAK_LANE_BYTES;
        if (step >= KECCAK_LANE_BYTES) {
            pqkit_keccak_xor_lanes(&sponge->state, lane, in, step / KECCAK_LANE_BYTES);
        } else {
            uint8_t bytes[KECCAK_LANE_BYTES] = {0};
            for (size_t i = 0; i < step; i++) {
                bytes[sponge->position % KECCAK_LANE_BYTES + i] = in[i];
            }
            pqkit_keccak_xor_lanes(&sponge->state, lane, bytes, 1);
        }
        in += step;
        length -= step;
        sponge->position = (uint8_t)(sponge->position + step);
        if (sponge->position == sponge->rate) {
            pqkit_keccak_permute(&sponge->state);
            sponge->position = 0;
        }
    }
}

PQKIT_NOINLINE void pqkit_sponge_squeeze(uint8_t *out, size_t length, pqkit_sponge *sponge) {
    PQKIT_ASSERT(sponge->phase != SPONGE_UNUSABLE);
    if (sponge->phase == SPONGE_ABSORBING) {
        xor_byte(&sponge->state, sponge->position, sponge->suffix);
        end_padding(&sponge->state, sponge->rate);
        sponge->position = sponge->rate;
        sponge->phase = SPONGE_SQUEEZING;
    }
    while (length > 0) {
        if (sponge->position == sponge->rate) {
            pqkit_keccak_permute(&sponge->state);
            sponge->position = 0;
        }
        const size_t step = next_step(sponge, length);
        const size_t lane = sponge->position / KECCAK_LANE_BYTES;
        if (step >= KECCAK_LANE_BYTES) {
            pqkit_keccak_extract_lanes(out, &sponge->state, lane, step / KECCAK_LANE_BYTES);
        } else {
            uint8_t bytes[KECCAK_LANE_BYTES];
            pqkit_keccak_extract_lanes(bytes, &sponge->state, lane, 1);
            for (size_t i = 0; i < step; i++) {
                out[i] = bytes[sponge->position % KECCAK_LANE_BYTES + i];
            }
        }
        out += step;
        length -= step;
        sponge->position = (uint8_t)(sponge->position + step);
    }
}

void pqkit_sponge_seed(pqkit_keccak_state *state, unsigned rate, const uint8_t seed[32],
                       uint32_t tail) {
    enum { SEED_LANES = 32 / KECCAK_LANE_BYTES };
    pqkit_keccak_clear(state);
    pqkit_keccak_xor_lanes(state, 0, seed, SEED_LANES);
    pqkit_keccak_xor_lane(state, SEED_LANES, tail);
    end_padding(state, rate);
}
