/* "Fast constant-time gcd computation and modular inversion", section 6. The remainders f and g
 * start as the reversed modulus and input, and their cofactors w and r as 0 and 1. A step cancels
 * the constant term of g with f, and divides g by x. Rather than divide r too, it multiplies w.
 *
 * The paper swaps f and g first. That changes the new g only by a unit, which r shares, so here the
 * old g just replaces f. */
#include "arithmetic/inversion/inversion.h"

#include <stdbool.h>
#include <string.h>

#include "common/secret.h"

enum { BITS = INVERSION_WORD_BITS };

PQKIT_INLINE inversion_word mask_of(inversion_word low_bit) {
    return (inversion_word)(int32_t)opaque(0U - ((uint32_t)low_bit & 1));
}

/* (first, second) = (swap ? second : first, second + factor * first) */
PQKIT_INLINE inversion_pair eliminate(const inversion_pair *pair, inversion_slice factor,
                                      inversion_word swap, bool ternary) {
    inversion_slice a = {pair->first.nonzero, 0};
    inversion_slice b = {pair->second.nonzero, 0};
    const inversion_word term = a.nonzero & factor.nonzero;
    a.nonzero ^= swap & (a.nonzero ^ b.nonzero);
    inversion_word flipped = 0;
    if (ternary) {
        const inversion_word signs = pair->first.negative ^ pair->second.negative;
        flipped = term & (signs ^ factor.negative ^ b.nonzero);
        a.negative = pair->first.negative ^ (swap & signs);
        b.negative = pair->second.negative ^ flipped;
    }
    b.nonzero = (b.nonzero ^ term) | flipped;
    return (inversion_pair){a, b};
}

PQKIT_INLINE void step_remainders(inversion_pair *pairs, size_t top_bit, inversion_slice factor,
                                  inversion_word swap, bool ternary) {
    inversion_slice above = {0, 0};
    inversion_pair *pair = pairs + top_bit / BITS + 1;
    do {
        const inversion_pair next = eliminate(--pair, factor, swap, ternary);
        pair->first.nonzero = next.first.nonzero;
        pair->second.nonzero = next.second.nonzero >> 1 | above.nonzero;
        above.nonzero = next.second.nonzero << (BITS - 1);
        if (ternary) {
            pair->first.negative = next.first.negative;
            pair->second.negative = next.second.negative >> 1 | above.negative;
            above.negative = next.second.negative << (BITS - 1);
        }
    } while (pair != pairs);
}

PQKIT_INLINE void step_cofactors(inversion_pair *pair, size_t top_bit, inversion_slice factor,
                                 inversion_word swap, bool ternary) {
    inversion_slice below = {0, 0};
    const inversion_pair *end = pair + top_bit / BITS + 1;
    do {
        const inversion_pair next = eliminate(pair, factor, swap, ternary);
        pair->second.nonzero = next.second.nonzero;
        pair->first.nonzero = next.first.nonzero << 1 | below.nonzero;
        below.nonzero = next.first.nonzero >> (BITS - 1);
        if (ternary) {
            pair->second.negative = next.second.negative;
            pair->first.negative = next.first.negative << 1 | below.negative;
            below.negative = next.first.negative >> (BITS - 1);
        }
    } while (++pair != end);
}

PQKIT_INLINE void insert(inversion_slice *slice, size_t bit, int16_t coefficient) {
    slice->nonzero |= ((inversion_word)coefficient & 1) << bit % BITS;
    slice->negative |= ((inversion_word)coefficient >> 1 & 1) << bit % BITS;
}

static void begin(inversion_work *work, const int16_t *in, const int16_t *modulus, size_t degree) {
    memset(work, 0, sizeof *work);
    work->remainders[0].first.nonzero = 1;
    work->cofactors[0].second.nonzero = 1;
    for (size_t i = 0; i < degree; i++) {
        insert(&work->remainders[(i + 1) / BITS].first, i + 1, modulus[degree - 1 - i]);
        insert(&work->remainders[i / BITS].second, i, in[degree - 1 - i]);
    }
}

/* The inverse is w, reversed and divided by the constant that is left of f. */
static void conclude(int16_t *out, const inversion_work *work, size_t degree, uint32_t signs) {
    for (size_t bit = degree; bit > 0; bit--) {
        const inversion_slice *w = &work->cofactors[bit / BITS].first;
        const inversion_word negative =
            w->negative >> bit % BITS ^ work->remainders->first.negative;
        const uint32_t nonzero = opaque((uint32_t)(w->nonzero >> bit % BITS) & 1);
        *out++ = (int16_t)(nonzero - 2 * (nonzero & signs & (uint32_t)negative));
    }
}

PQKIT_INLINE uint32_t divide(inversion_work *work, size_t degree, bool ternary) {
    const inversion_pair *lowest = work->remainders;
    uint32_t delta = 1;
    for (size_t done = 0, left = 2 * degree - 1; left-- > 0;) {
        const inversion_slice factor = {
            mask_of(lowest->second.nonzero),
            ternary ? ~mask_of(lowest->first.negative ^ lowest->second.negative) : 0};
        const inversion_word swap = factor.nonzero & mask_of((0U - delta) >> 31);
        delta = (delta ^ (uint32_t)swap) - (uint32_t)swap + 1;
        done++;
        /* Later steps see only so many bits of f and g, and w and r grow by one a step. */
        step_remainders(work->remainders, left < degree ? left : degree, factor, swap, ternary);
        step_cofactors(work->cofactors, done < degree ? done : degree, factor, swap, ternary);
    }
    return delta;
}

uint32_t pqkit_invert_mod2(int16_t *out, const int16_t *in, const int16_t *modulus, size_t degree,
                           inversion_work *work) {
    begin(work, in, modulus, degree);
    const uint32_t delta = divide(work, degree, false);
    conclude(out, work, degree, 0);
    return delta;
}

uint32_t pqkit_invert_mod3(int16_t *out, const int16_t *in, const int16_t *modulus, size_t degree,
                           inversion_work *work) {
    begin(work, in, modulus, degree);
    const uint32_t delta = divide(work, degree, true);
    conclude(out, work, degree, 1);
    return delta;
}
