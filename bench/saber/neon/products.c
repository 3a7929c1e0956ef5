/* The products of Saber's encryption, four rows of three entries times three secrets, by two
 * methods. The library has the NTT. The other is Toom-Cook's in four parts over three levels of
 * Karatsuba's, in 16-bit lanes, both transposed: a secret becomes a Toeplitz matrix once, and no
 * product of double length is formed. Only the low 13 bits of a result count. */
#include <arm_neon.h>
#include <string.h>

#include "arithmetic/ntt/ntt.h"
#include "common/compiler.h"

enum { N = 256, L = 3, ROWS = L + 1, POINTS = 7, PART = N / 4, LEAVES = 27, INVERSE_OF_45 = 20389 };

void products_by_ntt(uint16_t out[ROWS][N], const int16_t matrix[ROWS][L][N],
                     const int16_t secrets[L][N]) {
    int32_t vector[L][N];
    for (size_t j = 0; j < L; j++) {
        pqkit_ntt_forward(vector[j], secrets[j]);
    }
    for (size_t i = 0; i < ROWS; i++) {
        int32_t sum[N] = {0};
        for (size_t j = 0; j < L; j++) {
            int32_t entry[N];
            pqkit_ntt_forward(entry, matrix[i][j]);
            pqkit_ntt_multiply_add(sum, entry, vector[j]);
        }
        pqkit_ntt_inverse(out[i], sum);
    }
}

typedef uint16x8_t vec;

/* The diagonals of an 8 by 8 matrix, with the main one at index 8. */
typedef uint16_t leaf[16];

/* With T = (M U; D M), T v is M (v0 + v1) plus ((U - M) v1; (D - M) v0). A level has n vectors in
 * each half, and `leaves` leaves under each of its three products. */
#define LEVEL(name, below, n, leaves)                                                              \
    PQKIT_INLINE void split_##name(leaf *out, const vec *diagonals) {                              \
        vec upper[2 * (n)];                                                                        \
        vec lower[2 * (n)];                                                                        \
        PQKIT_UNROLL(8)                                                                            \
        for (size_t i = 0; i < 2 * (n); i++) {                                                     \
            upper[i] = diagonals[i] - diagonals[i + (n)];                                          \
            lower[i] = diagonals[i + 2 * (n)] - diagonals[i + (n)];                                \
        }                                                                                          \
        split_##below(out, diagonals + (n));                                                       \
        split_##below(out + (leaves), upper);                                                      \
        split_##below(out + 2 * (leaves), lower);                                                  \
    }                                                                                              \
    PQKIT_INLINE void multiply_##name(vec *out, const leaf *matrix, const vec *v) {                \
        vec both[n];                                                                               \
        vec middle[n];                                                                             \
        PQKIT_UNROLL(4)                                                                            \
        for (size_t i = 0; i < (n); i++) {                                                         \
            both[i] = v[i] + v[i + (n)];                                                           \
        }                                                                                          \
        multiply_##below(middle, matrix, both);                                                    \
        multiply_##below(out, matrix + (leaves), v + (n));                                         \
        multiply_##below(out + (n), matrix + 2 * (leaves), v);                                     \
        PQKIT_UNROLL(8)                                                                            \
        for (size_t i = 0; i < 2 * (n); i++) {                                                     \
            out[i] += middle[i % (n)];                                                             \
        }                                                                                          \
    }

PQKIT_INLINE void split_8(leaf *out, const vec *diagonals) {
    vst1q_u16(*out, diagonals[0]);
    vst1q_u16(*out + 8, diagonals[1]);
}

/* The barrier keeps a compiler from loading far ahead, and then running out of registers. */
PQKIT_INLINE void multiply_8(vec *out, const leaf *matrix, const vec *v) {
    vec sum = vmulq_laneq_u16(vld1q_u16(*matrix + 8), *v, 0);
#define COLUMN(j) sum = vmlaq_laneq_u16(sum, vld1q_u16(*matrix + 8 - (j)), *v, j)
    COLUMN(1);
    COLUMN(2);
    COLUMN(3);
    COLUMN(4);
    COLUMN(5);
    COLUMN(6);
    COLUMN(7);
    __asm__ volatile("" : "+w"(sum) : : "memory");
    *out = sum;
}

LEVEL(16, 8, 1, 1)
LEVEL(32, 16, 2, 3)
LEVEL(64, 32, 4, 9)

/* Lagrange's polynomials for 0, 1, -1, 2, -2, 1/2 and infinity, and 360 over their divisors. */
static const int8_t LAGRANGE[POINTS][POINTS] = {{-4, 8, 5, -10, -1, 2, 0}, {0, 4, -4, -9, 1, 2, 0},
                                                {0, -4, 12, -7, -3, 2, 0}, {0, 2, -3, -4, 3, 2, 0},
                                                {0, -2, 5, 0, -5, 2, 0},   {0, 4, 0, -5, 0, 1, 0},
                                                {0, -4, 8, 5, -10, -1, 2}};
static const int WEIGHTS[POINTS] = {-90, -60, 20, 5, -3, 4, 180};

/* The diagonals of the whole matrix are -s and then s. The results are 8 times too large. */
PQKIT_NOINLINE static void prepare_secret(leaf out[POINTS][LEAVES], const int16_t secret[N]) {
    vec diagonals[2 * N / 8];
    for (size_t i = 0; i < N / 8; i++) {
        diagonals[N / 8 + i] = (vec)vld1q_s16(secret + 8 * i);
        diagonals[i] = -diagonals[N / 8 + i];
    }
    vec at[POINTS][2 * PART / 8];
    for (size_t i = 0; i < 2 * PART / 8; i++) {
        PQKIT_UNROLL(7)
        for (size_t p = 0; p < POINTS; p++) {
            vec sum = vdupq_n_u16(0);
            PQKIT_UNROLL(7)
            for (size_t m = 0; m < POINTS; m++) {
                sum += diagonals[m * PART / 8 + i] *
                       (uint16_t)(LAGRANGE[p][m] * WEIGHTS[p] * INVERSE_OF_45);
            }
            at[p][i] = sum;
        }
    }
    for (size_t p = 0; p < POINTS; p++) {
        split_64(out[p], at[p]);
    }
}

PQKIT_NOINLINE static void add_product(vec sums[restrict POINTS][PART / 8],
                                       leaf secret[restrict POINTS][LEAVES],
                                       const int16_t entry[N]) {
    vec at[POINTS][PART / 8];
    for (size_t i = 0; i < PART / 8; i++, entry += 8) {
        const vec w0 = (vec)vld1q_s16(entry + 3 * PART);
        const vec w1 = (vec)vld1q_s16(entry + 2 * PART);
        const vec w2 = (vec)vld1q_s16(entry + PART);
        const vec w3 = (vec)vld1q_s16(entry);
        const vec even = w0 + (w2 << 2);
        const vec odd = (w1 + (w3 << 2)) << 1;
        at[0][i] = w0;
        at[1][i] = (w0 + w2) + (w1 + w3);
        at[2][i] = (w0 + w2) - (w1 + w3);
        at[3][i] = even + odd;
        at[4][i] = even - odd;
        at[5][i] = (((((w0 << 1) + w1) << 1) + w2) << 1) + w3;
        at[6][i] = w3;
    }
    for (size_t p = 0; p < POINTS; p++) {
        vec product[PART / 8];
        multiply_64(product, (const leaf *)secret[p], at[p]);
        PQKIT_UNROLL(8)
        for (size_t i = 0; i < PART / 8; i++) {
            sums[p][i] += product[i];
        }
    }
}

void products_by_toom_cook(uint16_t out[ROWS][N], const int16_t matrix[ROWS][L][N],
                           const int16_t secrets[L][N]) {
    leaf prepared[L][POINTS][LEAVES];
    for (size_t j = 0; j < L; j++) {
        prepare_secret(prepared[j], secrets[j]);
    }
    for (size_t row = 0; row < ROWS; row++) {
        vec s[POINTS][PART / 8];
        memset(s, 0, sizeof s);
        for (size_t j = 0; j < L; j++) {
            add_product(s, prepared[j], matrix[row][j]);
        }
        for (size_t i = 0; i < PART / 8; i++) {
            const vec even[2] = {s[1][i] + s[2][i], s[3][i] + s[4][i]};
            const vec odd[2] = {s[1][i] - s[2][i], s[3][i] - s[4][i]};
            uint16_t *to = &out[row][8 * i];
            vst1q_u16(to, (s[0][i] + even[0] + even[1] + (s[5][i] << 3)) >> 3);
            vst1q_u16(to + PART, (odd[0] + (odd[1] << 1) + (s[5][i] << 2)) >> 3);
            vst1q_u16(to + 2 * PART, (even[0] + (even[1] << 2) + (s[5][i] << 1)) >> 3);
            vst1q_u16(to + 3 * PART, (odd[0] + (odd[1] << 3) + s[5][i] + s[6][i]) >> 3);
        }
    }
}
