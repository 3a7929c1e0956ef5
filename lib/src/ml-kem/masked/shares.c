#include "ml-kem/masked/shares.h"

#include "ml-kem/portable/field.h"

PQKIT_NOINLINE void pqkit_ml_kem_add_share(poly *acc, const int32_t numbers[N], int32_t factor) {
    PQKIT_UNROLL(4)
    for (size_t i = 0; i < N; i++) {
        /* The inner result is within 2^14 + Q, and the outer one within 1,002 + Q / 2. */
        const int16_t term = montgomery_reduce(montgomery_reduce(numbers[i]) * factor);
        acc->coefficients[i] = (int16_t)(acc->coefficients[i] + term);
    }
}

PQKIT_NOINLINE void pqkit_ml_kem_share_to_fractions(masked_slices *out, size_t share, const poly *p,
                                                    unsigned d) {
    /* 2^32 / q in 16.16 form, which leaves an error below 2 in 2^32, or 0.004 units. */
    enum { WHOLE = (int)((1ULL << 32) / Q), PART = (int)((1ULL << 48) / Q & 0xFFFF) };
    PQKIT_ASSERT(poly_is_within(p, 4 * Q));
    const uint32_t half = 1U << (31 - d);
    const uint32_t offset = share == 0 ? half + (half >> GUARD_BITS) : 0;
    const int16_t *next = p->coefficients;
    for (size_t column = 0; column < PLANE_WORDS; column++) {
        PQKIT_UNROLL(4)
        for (size_t row = 0; row < SLICES; row++) {
            const int32_t x = *next++;
            *slices_word(out, share, column, row) =
                (uint32_t)x * WHOLE + (uint32_t)(x * PART >> 16) + offset;
        }
    }
}
