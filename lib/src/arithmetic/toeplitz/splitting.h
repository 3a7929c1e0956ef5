/* Splits a product into 63 blocks. The including back end defines two types of lanes:
 *
 *   narrow  NARROW_LANES of 16 bits, with load_narrow, store_narrow, plus, minus and shifted
 *   wide    WIDE_LANES sums, with load_wide, store_wide and C's operators
 *
 * Both counts divide 4. With the vector reversed, part i of the result is the sum of t[i + j] v[j],
 * where t[k] stands for the matrix whose diagonals start at part k. */
#include "arithmetic/toeplitz/toeplitz.h"
#include "common/secret.h"

/* The linear form x^k -> t[k], on the numerators of Lagrange's polynomials for the seven points. */
PQKIT_INLINE void evaluate_matrix(int16_t *out, const int16_t *t, size_t part) {
    for (const int16_t *end = t + 2 * part; t != end; t += NARROW_LANES, out += NARROW_LANES) {
        const narrow t1 = load_narrow(t + part);
        const narrow t2 = load_narrow(t + 2 * part);
        const narrow t3 = load_narrow(t + 3 * part);
        const narrow t4 = load_narrow(t + 4 * part);
        const narrow t5 = load_narrow(t + 5 * part);
        store_narrow(out + 10 * part, minus(minus(t5, t3), shifted(minus(t3, t1), 2)));
        /* The other numerators share the factor 2x - 1. */
        const narrow u1 = minus(plus(t2, t2), t1);
        const narrow u2 = minus(plus(t3, t3), t2);
        const narrow u3 = minus(plus(t4, t4), t3);
        const narrow u4 = minus(plus(t5, t5), t4);
        const narrow t0 = load_narrow(t);
        const narrow t6 = load_narrow(t + 6 * part);
        const narrow u0 = minus(plus(t1, t1), t0);
        const narrow u5 = minus(plus(t6, t6), t5);
        const narrow even = minus(u4, u2);
        store_narrow(out, minus(even, shifted(minus(u2, u0), 2)));
        const narrow odd = shifted(minus(u3, u1), 1);
        store_narrow(out + 12 * part, minus(minus(u5, u3), plus(odd, odd)));
        store_narrow(out + 6 * part, plus(even, odd));
        store_narrow(out + 8 * part, minus(even, odd));
        const narrow even_at_one = minus(u4, shifted(u2, 2));
        const narrow odd_at_one = minus(u3, shifted(u1, 2));
        store_narrow(out + 2 * part, plus(even_at_one, odd_at_one));
        store_narrow(out + 4 * part, minus(even_at_one, odd_at_one));
    }
}

/* Part i of the result is the sum of each point's product times the point's i-th power. */
PQKIT_INLINE void gather_points(toeplitz_sum *p, size_t part) {
    for (const toeplitz_sum *end = p + part; p != end; p += WIDE_LANES) {
        const wide zero = load_wide(p);
        const wide one = load_wide(p + part);
        const wide minus_one = load_wide(p + 2 * part);
        const wide two = load_wide(p + 3 * part);
        const wide minus_two = load_wide(p + 4 * part);
        const wide half = load_wide(p + 5 * part);
        const wide infinity = load_wide(p + 6 * part);
        store_wide(p, (one + minus_one) + (two + minus_two) + (half << 3) + zero);
        store_wide(p + part, (one - minus_one) + ((two - minus_two) << 1) + (half << 2));
        store_wide(p + 2 * part, (one + minus_one) + ((two + minus_two) << 2) + (half << 1));
        store_wide(p + 3 * part, (one - minus_one) + ((two - minus_two) << 3) + half + infinity);
    }
}

/* Karatsuba's step makes (t0 v0 + t1 v1, t1 v0 + t2 v1) from three products, as
 * t1 (v0 + v1) + (t0 - t1) v0 and t1 (v0 + v1) - (t1 - t2) v1. Two steps are taken at once. These
 * are the places of their operands and products, in blocks. */
enum { OUTER = 0, OUTER_STEPS = 4, MIDDLE_STEPS = 9, FOLDED = 12, TOTALS = 14, PRODUCTS = 17 };

PQKIT_INLINE void split_matrix(int16_t *out, const int16_t *t, size_t size) {
    for (const int16_t *end = t + size; t != end; t += NARROW_LANES, out += NARROW_LANES) {
        narrow x[8];
        PQKIT_UNROLL(8)
        for (size_t i = 0; i < 8; i++) {
            x[i] = load_narrow(t + i * size);
        }
        PQKIT_UNROLL(3)
        for (size_t i = 0; i < 3; i++) {
            store_narrow(out + (MIDDLE_STEPS + i) * size, minus(x[i + 2], x[i + 3]));
        }
        x[0] = minus(x[0], x[2]);
        PQKIT_UNROLL(5)
        for (size_t i = 0; i < 5; i++) {
            x[i + 1] = minus(x[i + 1], x[i + 3]);
            if (i < 4) {
                store_narrow(out + (OUTER + i) * size, x[i + 1]);
            }
            store_narrow(out + (OUTER_STEPS + i) * size, minus(x[i], x[i + 1]));
        }
    }
}

PQKIT_INLINE void split_vector(int16_t *out, const int16_t *v, size_t size) {
    for (const int16_t *end = v + size; v != end; v += NARROW_LANES, out += NARROW_LANES) {
        const narrow v0 = load_narrow(v);
        const narrow v1 = load_narrow(v + size);
        const narrow v2 = load_narrow(v + 2 * size);
        const narrow v3 = load_narrow(v + 3 * size);
        store_narrow(out + FOLDED * size, plus(v0, v2));
        store_narrow(out + (FOLDED + 1) * size, plus(v1, v3));
        const narrow low = plus(v0, v1);
        const narrow high = plus(v2, v3);
        store_narrow(out + TOTALS * size, plus(low, high));
        store_narrow(out + (TOTALS + 1) * size, low);
        store_narrow(out + (TOTALS + 2) * size, high);
    }
}

PQKIT_INLINE void gather_blocks(toeplitz_sum *out, const toeplitz_sum *p, size_t size) {
    for (const toeplitz_sum *end = p + size; p != end; p += WIDE_LANES, out += WIDE_LANES) {
        wide x[9];
        PQKIT_UNROLL(9)
        for (size_t i = 0; i < 9; i++) {
            x[i] = load_wide(p + i * size);
        }
        store_wide(out, (x[0] + x[1]) + (x[3] + x[4]));
        store_wide(out + size, (x[0] - x[2]) + (x[3] - x[5]));
        store_wide(out + 2 * size, (x[0] + x[1]) - (x[6] + x[7]));
        store_wide(out + 3 * size, (x[0] - x[2]) - (x[6] - x[8]));
    }
}

/* The product for one point, which replaces its matrix. */
PQKIT_INLINE void multiply_point(int16_t *t, const int16_t *v, int16_t *spare, size_t size,
                                 hankel_block *block) {
    toeplitz_sum *products = (toeplitz_sum *)(spare + PRODUCTS * size);
    split_matrix(spare, t, size);
    split_vector(spare, v, size);
    block(products, t + 3 * size, spare + TOTALS * size);
    for (size_t i = 0; i < 2; i++) {
        toeplitz_sum *side = products + (3 + 3 * i) * size;
        const int16_t *steps = spare + (OUTER_STEPS + 2 * i) * size;
        block(products + (1 + i) * size, spare + (MIDDLE_STEPS + i) * size,
              spare + (FOLDED + i) * size);
        block(side, spare + (OUTER + 2 * i) * size, spare + (TOTALS + 1 + i) * size);
        block(side + size, steps, v + 2 * i * size);
        block(side + 2 * size, steps + size, v + (2 * i + 1) * size);
    }
    gather_blocks((toeplitz_sum *)t, products, size);
}

/* The wipe comes before the last step, which keeps it from being a tail call. */
#define DEFINE_PRODUCT(n, size)                                                                    \
    static PQKIT_NOINLINE void multiply_point_##n(int16_t *work, size_t point) {                   \
        multiply_point(work + point * ((n) / 2), toeplitz_vectors(work, n) + point * ((n) / 4),    \
                       toeplitz_diagonals(work, n), size, pqkit_hankel_##size);                    \
    }                                                                                              \
    void pqkit_toeplitz_##n(int16_t *work) {                                                       \
        evaluate_matrix(work, toeplitz_diagonals(work, n), (n) / 4);                               \
        for (size_t point = 0; point < 7; point++) {                                               \
            multiply_point_##n(work, point);                                                       \
        }                                                                                          \
        pqkit_wipe_stack();                                                                        \
        gather_points((toeplitz_sum *)work, (n) / 4);                                              \
    }

DEFINE_PRODUCT(512, 32)
DEFINE_PRODUCT(704, 44)
DEFINE_PRODUCT(768, 48)
DEFINE_PRODUCT(832, 52)
