/* The FFT of numbers/fft.h on vectors, with the same order of values and the same roundings.
 *
 * Real and imaginary parts lie in separate vectors, so a product needs no shuffle. Fewer values
 * than a vector holds are repeated to fill it, so no lane ever works on anything else. */
#include <float.h>

#include "falcon/numbers/binary64.h"
#include "falcon/params.h"

#if defined(__FAST_MATH__) || FLT_EVAL_METHOD == 2
#error "Falcon needs exact binary64 arithmetic: drop -ffast-math, or take the variant portable"
#endif

typedef struct __attribute__((may_alias)) complex {
    reals re, im;
} complex;

PQKIT_INLINE reals constant(uint64_t bits) {
    return (reals)((real_bits){0} + bits);
}

PQKIT_INLINE reals plus_product(reals c, reals a, reals b) {
#ifdef FUSES
    return fused(a, b, c);
#else
    return c + unfused(a * b);
#endif
}

PQKIT_INLINE reals minus_product(reals c, reals a, reals b) {
#ifdef FUSES
    return fused(-a, b, c);
#else
    return c - unfused(a * b);
#endif
}

PQKIT_INLINE complex complex_sum(complex a, complex b) {
    return (complex){a.re + b.re, a.im + b.im};
}

PQKIT_INLINE complex complex_difference(complex a, complex b) {
    return (complex){a.re - b.re, a.im - b.im};
}

PQKIT_INLINE complex scaled(complex x, reals by) {
    return (complex){unfused(x.re * by), unfused(x.im * by)};
}

PQKIT_INLINE complex complex_times(complex a, complex b) {
    return (complex){minus_product(unfused(a.re * b.re), a.im, b.im),
                     plus_product(unfused(a.re * b.im), a.im, b.re)};
}

PQKIT_INLINE complex times_conjugate(complex a, complex b) {
    return (complex){plus_product(unfused(a.re * b.re), a.im, b.im),
                     minus_product(unfused(a.im * b.re), a.re, b.im)};
}

PQKIT_INLINE reals squared_length(complex x) {
    return plus_product(unfused(x.re * x.re), x.im, x.im);
}

PQKIT_INLINE void zip(complex *a, complex *b) {
    zip_reals(&a->re, &b->re);
    zip_reals(&a->im, &b->im);
}

/* The table holds just the even twiddles; each odd one is i times the one before. This gives one
 * twiddle in every lane, and for an odd index the one before. */
PQKIT_INLINE complex even_twiddle(size_t index) {
    const real *pair = (const real *)pqkit_falcon_twiddles + (index & ~(size_t)1);
    return (complex){repeated_reals(pair, 1), repeated_reals(pair + 1, 1)};
}

/* `period` twiddles from `index` on. If that is one, the index is 1, and otherwise even. */
PQKIT_INLINE complex twiddles(size_t index, size_t period) {
    if (period == 1) {
        const complex before = even_twiddle(0);
        return (complex){-before.im, before.re};
    }
    static const uint64_t ODD_SIGNS[2] = {0, SIGN_BIT};
    const reals pairs = repeated_reals((const real *)pqkit_falcon_twiddles + index, period);
    const real_bits signs = (real_bits)repeated_reals((const real *)ODD_SIGNS, 2);
    return (complex){(reals)((real_bits)pairs ^ signs), swap_pairs(pairs)};
}

/* a + zeta b and a - zeta b; or if `is_odd`, the same with i zeta. */
PQKIT_INLINE void turn(complex *a, complex *b, complex zeta, bool is_odd) {
    const complex t = complex_times(*b, zeta);
    *b = is_odd ? (complex){a->re + t.im, a->im - t.re} : complex_difference(*a, t);
    *a = is_odd ? (complex){a->re - t.im, a->im + t.re} : complex_sum(*a, t);
}

/* Two layers of block k, whose quarters are `apart` vectors long. If that is one, then also all the
 * layers within vectors: zipping brings each one's partners face to face. */
PQKIT_SPECIALISED void two_layers(complex *f, size_t apart, size_t k, bool is_odd, bool is_last) {
    const complex outer = even_twiddle(k);
    const complex inner = even_twiddle(2 * k);
    for (const complex *end = f + apart; f != end; f++) {
        complex x[4] = {f[0], f[apart], f[2 * apart], f[3 * apart]};
        turn(&x[0], &x[2], outer, is_odd);
        turn(&x[1], &x[3], outer, is_odd);
        PQKIT_UNROLL(2)
        for (size_t i = 0; i < 4; i += 2) {
            turn(&x[i], &x[i + 1], inner, i == 2);
            PQKIT_UNROLL(2)
            for (size_t period = 2; is_last && period <= REALS; period *= 2) {
                zip(&x[i], &x[i + 1]);
                turn(&x[i], &x[i + 1], twiddles(period * ((2 * k) + (i / 2)), period), false);
            }
            if (is_last) {
                zip(&x[i], &x[i + 1]);
            }
            f[i * apart] = x[i];
            f[(i + 1) * apart] = x[i + 1];
        }
    }
}

/* In place, from coefficients j and j + n / 2 as the two parts of value j. */
static PQKIT_NOINLINE void fft(complex *f, unsigned logn) {
    size_t length = degree(logn) / 2 / REALS; /* of a block, in vectors */
    size_t blocks = 1;
    if ((length & 0x555) == 0) {
        /* The first twiddle has equal parts, so two products do for four. */
        const reals diagonal = even_twiddle(0).re;
        length /= 2;
        blocks = 2;
        for (complex *a = f; a != f + length; a++) {
            const complex b = scaled(a[length], diagonal);
            const complex t = {b.re - b.im, b.re + b.im};
            a[length] = complex_difference(*a, t);
            *a = complex_sum(*a, t);
        }
    } else {
        length /= 4;
        blocks = 4;
        two_layers(f, length, 1, true, false);
    }
    for (; length > 4; length /= 4, blocks *= 4) {
        for (size_t k = 0; k < blocks; k += 2) {
            two_layers(f + (k * length), length / 4, blocks + k, false, false);
            two_layers(f + ((k + 1) * length), length / 4, blocks + k + 1, true, false);
        }
    }
    for (size_t k = blocks; k < 2 * blocks; k += 2, f += 8) {
        two_layers(f, 1, k, false, true);
        two_layers(f + 4, 1, k + 1, true, true);
    }
}

/* A step of splitfft (Algorithm 1): neighbouring values become those of the even and odd halves. */
PQKIT_INLINE void split(complex *even, complex *odd, complex a, complex b, complex zeta) {
    const reals half = (reals){0} + 0.5;
    unzip_reals(&a.re, &b.re);
    unzip_reals(&a.im, &b.im);
    *even = scaled(complex_sum(a, b), half);
    *odd = scaled(times_conjugate(complex_difference(a, b), zeta), half);
}

/* A step of mergefft (Algorithm 2). */
PQKIT_INLINE void merge(complex f[2], complex even, complex odd, complex zeta) {
    turn(&even, &odd, zeta, false);
    zip(&even, &odd);
    f[0] = even;
    f[1] = odd;
}
