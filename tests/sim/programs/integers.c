/* Branchy integer code that leads a compiler to table branches, IT blocks, indirect and tail
 * calls, division, bit fields, carries and variable arguments. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

enum { COUNT = 256 };

typedef struct {
    signed low : 5;
    unsigned middle : 11;
    signed high : 13;
} fields;

static uint32_t next_random(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

static int by_value(int32_t a, int32_t b) {
    return a < b;
}

static int by_low_half(int32_t a, int32_t b) {
    return (int16_t)a < (int16_t)b;
}

static void sort(int32_t *items, size_t count, int (*before)(int32_t, int32_t)) {
    if (count < 2) {
        return;
    }
    size_t smaller = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == count - 1 || before(items[i], items[count - 1])) {
            int32_t moved = items[i];
            items[i] = items[smaller];
            items[smaller++] = moved;
        }
    }
    sort(items, smaller - 1, before);
    sort(items + smaller, count - smaller, before);
}

static uint64_t mix(uint64_t state, int32_t item) {
    uint32_t word = (uint32_t)item;
    fields parts = {item % 16, word >> 21, item / 0x100000};
    int32_t small = item >> 14;
    switch (word % 11) {
    case 0:
        return state + (uint64_t)((int64_t)item * (int32_t)state);
    case 1:
        return state << (word >> 26) | word;
    case 2:
        return state ^ (uint64_t)((int64_t)state >> (word >> 26));
    case 3:
        return state - (uint32_t)state / ((word >> 9) | 1);
    case 4:
        return state + (uint64_t)(item % ((int32_t)(state & 0xFFF) + 1));
    case 5:
        return state * 0x9E3779B97F4A7C15U;
    case 6:
        return state ^ __builtin_bswap32(word) ^ (uint64_t)__builtin_clz(word | 1);
    case 7:
        return state + (uint64_t)(parts.low * parts.high + parts.middle);
    case 8:
        small = small > 32767 ? 32767 : small;
        return state + (uint64_t)(small < -32768 ? -32768 : small);
    case 9:
        return state + (uint64_t)((int16_t)item * (int16_t)(item >> 16));
    default:
        return state < (uint64_t)word << 32 ? ~state : state + (uint8_t)item;
    }
}

static uint32_t checksum(int count, ...) {
    va_list words;
    va_start(words, count);
    uint32_t crc = UINT32_MAX;
    for (int i = 0; i < count; i++) {
        crc ^= va_arg(words, uint32_t);
        for (int round = 0; round < 32; round++) {
            crc = crc & 1 ? crc >> 1 ^ 0xEDB88320 : crc >> 1;
        }
    }
    va_end(words);
    return crc;
}

uint32_t workload(int32_t items[COUNT], uint32_t seed) {
    uint64_t state = seed;
    for (int pass = 0; pass < 4; pass++) {
        for (size_t i = 0; i < COUNT; i++) {
            items[i] = (int32_t)next_random(&seed);
        }
        sort(items, COUNT, seed & 1 ? by_value : by_low_half);
        for (size_t i = 0; i < COUNT; i++) {
            state = mix(state, items[i]);
        }
    }
    return checksum(5, (uint32_t)state, (uint32_t)(state >> 32), seed, (uint32_t)items[0],
                    (uint32_t)items[COUNT - 1]);
}
