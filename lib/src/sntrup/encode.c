#include "sntrup/encode.h"

void pqkit_sntrup_encode_small(uint8_t out[SMALL_BYTES], const poly *in) {
    const int16_t *at = in->at;
    for (; at != in->at + P - 1; at += 4) {
        *out++ = (uint8_t)(at[0] + 4 * at[1] + 16 * at[2] + 64 * at[3] + 0x55);
    }
    *out = (uint8_t)(*at + 1);
}

void pqkit_sntrup_decode_small(poly *out, const uint8_t in[SMALL_BYTES]) {
    for (int16_t *at = out->at; at < out->at + P; at += 4) {
        const int32_t byte = *in++;
        PQKIT_UNROLL(4)
        for (size_t i = 0; i < 4; i++) {
            at[i] = (int16_t)((byte >> 2 * i & 3) - 1);
        }
    }
}

/* The specification's Encode joins neighbours into numbers of a larger range, sends low bytes until
 * that is below 2^14, and starts again with half as many. At each level, all numbers but the last
 * have the same range. */
typedef struct level {
    uint32_t count, range, last_range;
} level;

enum { LEVELS = 10, LIMIT = 1 << 14, ROUNDED_RANGE = (Q + 2) / 3 };

/* The bytes that a number sends. `range` becomes that of what is left. */
static unsigned shrink(uint32_t *range, uint32_t limit) {
    unsigned bytes = 0;
    for (; *range >= limit; bytes++) {
        *range = (*range + 255) >> 8;
    }
    return bytes;
}

/* How a level is joined: `pairs` alike, and then the last pair, or a number that has no partner. */
typedef struct joining {
    size_t pairs;
    unsigned bytes, last_bytes;
    level next;
} joining;

static joining join(level from) {
    joining how = {(from.count - 1) / 2, 0, 0, {(from.count + 1) / 2, from.range, from.last_range}};
    how.next.range *= from.range;
    how.bytes = shrink(&how.next.range, LIMIT);
    if (from.count % 2 == 0) {
        how.next.last_range *= from.range;
        how.last_bytes = shrink(&how.next.last_range, from.count == 2 ? 2 : LIMIT);
    }
    return how;
}

static PQKIT_NOINLINE void encode(uint8_t *out, uint16_t *numbers, uint32_t range) {
    for (level now = {P, range, range}; now.count > 1;) {
        const joining how = join(now);
        const uint16_t *in = numbers;
        uint16_t *kept = numbers;
        /* Each pair sends one byte or two, and more bytes always follow. */
        for (; kept != numbers + how.pairs; in += 2, out += how.bytes) {
            const uint32_t joined = in[0] + now.range * in[1];
            out[0] = (uint8_t)joined;
            out[1] = (uint8_t)(joined >> 8);
            *kept++ = (uint16_t)(joined >> 8 * how.bytes);
        }
        uint32_t last = now.count % 2 == 0 ? in[0] + now.range * in[1] : in[0];
        for (unsigned i = 0; i < how.last_bytes; i++, last >>= 8) {
            *out++ = (uint8_t)last;
        }
        *kept = (uint16_t)last;
        now = how.next;
    }
}

void pqkit_sntrup_encode_rq(uint8_t out[RQ_BYTES], poly *in) {
    for (size_t i = 0; i < P; i++) {
        in->at[i] = (int16_t)(in->at[i] + HALF_Q);
    }
    encode(out, (uint16_t *)in->at, Q);
}

void pqkit_sntrup_encode_rounded(uint8_t out[ROUNDED_BYTES], poly *in) {
    PQKIT_UNROLL(4)
    for (size_t i = 0; i < P; i++) {
        in->at[i] = (int16_t)((in->at[i] + HALF_Q + 1) * 10923 >> 15);
    }
    encode(out, (uint16_t *)in->at, ROUNDED_RANGE);
}

/* Undoes the levels from the top, and so reads the bytes from their end. */
static PQKIT_NOINLINE void decode(uint16_t *numbers, const uint8_t *end, uint32_t range) {
    level levels[LEVELS] = {{P, range, range}};
    for (size_t i = 1; i < LEVELS; i++) {
        levels[i] = join(levels[i - 1]).next;
    }
    numbers[0] = 0;
    for (size_t i = LEVELS; i-- > 0;) {
        const level now = levels[i];
        const joining how = join(now);
        const uint16_t *kept = numbers + how.pairs;
        uint16_t *out = numbers + 2 * how.pairs;
        uint32_t last = *kept;
        for (unsigned j = 0; j < how.last_bytes; j++) {
            last = last << 8 | *--end;
        }
        if (now.count == 2) {
            last %= now.range * now.last_range;
        }
        if (now.count % 2 == 0) {
            out[1] = (uint16_t)(last / now.range % now.last_range);
            last %= now.range;
        }
        out[0] = (uint16_t)last;
        while (kept != numbers) {
            end -= how.bytes;
            const uint32_t sent = (end[0] | (uint32_t)end[1] << 8) & ((1U << 8 * how.bytes) - 1);
            const uint32_t joined = (uint32_t)*--kept << 8 * how.bytes | sent;
            const uint32_t high = joined / now.range;
            out -= 2;
            out[0] = (uint16_t)(joined - high * now.range);
            /* Only bytes that no encoder wrote can make it too large, and never twice over. */
            out[1] = (uint16_t)(high < now.range ? high : high - now.range);
        }
    }
}

void pqkit_sntrup_decode_rq(poly *out, const uint8_t in[RQ_BYTES]) {
    decode((uint16_t *)out->at, in + RQ_BYTES, Q);
    PQKIT_UNROLL(4)
    for (size_t i = 0; i < P; i++) {
        out->at[i] = (int16_t)(out->at[i] - HALF_Q);
    }
}

void pqkit_sntrup_decode_rounded(poly *out, const uint8_t in[ROUNDED_BYTES]) {
    decode((uint16_t *)out->at, in + ROUNDED_BYTES, ROUNDED_RANGE);
    PQKIT_UNROLL(4)
    for (size_t i = 0; i < P; i++) {
        out->at[i] = (int16_t)(3 * out->at[i] - HALF_Q);
    }
}
