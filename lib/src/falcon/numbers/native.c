/* The number back end of the variant `fpu`: the core's own doubles. On a Cortex-M7 their time
 * depends on their operands, which are secret. */
#include <float.h>

#include "falcon/numbers/binary64.h"

#if defined(__arm__) && !(defined(__ARM_FP) && (__ARM_FP & 8))
#error "the variant fpu needs a double-precision FPU, such as that of the target stm32f767"
#endif
#if defined(__FAST_MATH__) || DBL_MANT_DIG != 53 || FLT_EVAL_METHOD == 2
#error "the variant fpu needs binary64 arithmetic with no extra precision and no -ffast-math"
#endif

#ifdef __GNUC__
typedef double __attribute__((may_alias)) number; /* its memory is declared as uint64_t */
#else
typedef double number;
#endif

typedef struct complex {
    number re, im;
} complex;

typedef union view {
    double value;
    uint64_t bits;
} view;

PQKIT_INLINE number from_bits(uint64_t bits) {
    return (view){.bits = bits}.value;
}

PQKIT_INLINE uint64_t bits_of(number x) {
    return (view){.value = x}.bits;
}

PQKIT_INLINE number from_integer(int32_t i) {
    return i;
}

PQKIT_INLINE number negated(number x) {
    return -x;
}

PQKIT_INLINE number add(number a, number b) {
    return a + b;
}

/* The product is hidden from the compiler, so that no flag can make it fuse a multiply-add. */
PQKIT_INLINE number times(number a, number b) {
#if defined(__GNUC__) && (defined(__arm__) || defined(__aarch64__))
    double product = a * b;
    __asm__("" : "+w"(product));
#elif defined(__GNUC__) && defined(__x86_64__)
    double product = a * b;
    __asm__("" : "+x"(product));
#else
    volatile double product = a * b;
#endif
    return product;
}

PQKIT_INLINE number halved(number x) {
    return x * 0.5; /* exact, so fusing it would change nothing */
}

PQKIT_INLINE number reciprocal(number x) {
    return 1 / x;
}

PQKIT_INLINE void complex_times(complex *out, const complex *a, const complex *b) {
    *out = (complex){times(a->re, b->re) - times(a->im, b->im),
                     times(a->re, b->im) + times(a->im, b->re)};
}

PQKIT_INLINE void sum_and_difference(complex *sum, complex *difference, const complex *a,
                                     const complex *b) {
    const complex x = *a;
    const complex y = *b;
    *sum = (complex){x.re + y.re, x.im + y.im};
    *difference = (complex){x.re - y.re, x.im - y.im};
}

#include "falcon/numbers/ff_sampling.h"
