#include "execute/softfloat.h"

#include <stddef.h>

enum {
    INVALID_OPERATION = 1 << 0,
    DIVISION_BY_ZERO = 1 << 1,
    OVERFLOWED = 1 << 2,
    UNDERFLOWED = 1 << 3,
    INEXACT = 1 << 4,
    INPUT_DENORMAL = 1 << 7,
    FLUSH_TO_ZERO_MODE = 1 << 24,
    DEFAULT_NAN_MODE = 1 << 25,
    ALTERNATIVE_HALF_MODE = 1 << 26,
};

typedef struct {
    unsigned exponent_bits;
    unsigned fraction_bits;
    bool has_specials; /* the top exponent stands for infinities and NaNs */
    bool can_flush;
} format;

static const format SINGLE = {8, 23, true, true};

static format half_format(uint32_t fpscr) {
    return (format){5, 10, (fpscr & ALTERNATIVE_HALF_MODE) == 0, false};
}

typedef enum { IS_ZERO, IS_FINITE, IS_INFINITE, IS_QUIET_NAN, IS_SIGNALLING_NAN } number_kind;

/* A finite value is significand * 2^exponent. Where it is inexact, the lowest bit of the
 * significand is set, and lies well below any bit that rounding keeps. A NaN has its fraction at
 * the top of the significand. */
typedef struct {
    number_kind kind;
    bool negative;
    int exponent;
    uint64_t significand;
} number;

/* ---- Between bits and numbers ---- */

/* The exponent of the last place of a subnormal. */
static int least_exponent(format f) {
    return 2 - (1 << (f.exponent_bits - 1)) - (int)f.fraction_bits;
}

static uint32_t signed_zero(format f, bool negative) {
    return (uint32_t)negative << (f.exponent_bits + f.fraction_bits);
}

static uint32_t infinity(format f, bool negative) {
    return signed_zero(f, negative) | low_mask(f.exponent_bits) << f.fraction_bits;
}

static uint32_t largest(format f, bool negative) {
    return f.has_specials ? infinity(f, negative) - 1
                          : infinity(f, negative) | low_mask(f.fraction_bits);
}

static uint32_t default_nan(format f) {
    return infinity(f, false) | 1U << (f.fraction_bits - 1);
}

static uint32_t invalid(uint32_t *fpscr) {
    *fpscr |= INVALID_OPERATION;
    return default_nan(SINGLE);
}

static bool flushes(uint32_t fpscr, format f) {
    return f.can_flush && (fpscr & FLUSH_TO_ZERO_MODE) != 0;
}

SPECIALISED number unpack(uint32_t *fpscr, format f, uint32_t word) {
    uint32_t biased = (word >> f.fraction_bits) & low_mask(f.exponent_bits);
    uint64_t fraction = word & low_mask(f.fraction_bits);
    bool negative = bit(word, f.exponent_bits + f.fraction_bits);

    if (f.has_specials && biased == low_mask(f.exponent_bits)) {
        number_kind nan = bit(word, f.fraction_bits - 1) ? IS_QUIET_NAN : IS_SIGNALLING_NAN;
        return (number){fraction ? nan : IS_INFINITE, negative, 0,
                        fraction << (64 - f.fraction_bits)};
    }
    if (biased != 0) {
        return (number){IS_FINITE, negative, least_exponent(f) + (int)biased - 1,
                        fraction | UINT64_C(1) << f.fraction_bits};
    }
    if (fraction != 0 && flushes(*fpscr, f)) {
        *fpscr |= INPUT_DENORMAL;
        fraction = 0;
    }
    return (number){fraction ? IS_FINITE : IS_ZERO, negative, least_exponent(f), fraction};
}

static bool is_nan(number x) {
    return x.kind == IS_QUIET_NAN || x.kind == IS_SIGNALLING_NAN;
}

static uint32_t pack_nan(uint32_t *fpscr, format f, number nan) {
    if (nan.kind == IS_SIGNALLING_NAN) {
        *fpscr |= INVALID_OPERATION;
    }
    if (*fpscr & DEFAULT_NAN_MODE) {
        return default_nan(f);
    }
    return signed_zero(f, nan.negative) | default_nan(f) |
           (uint32_t)(nan.significand >> (64 - f.fraction_bits));
}

/* The first signalling NaN decides the result, or else the first quiet one. */
SPECIALISED bool propagate_nan(uint32_t *fpscr, uint32_t *result, const number *operands,
                               size_t count) {
    const number *chosen = &operands[0];
    for (size_t i = 1; i < count; i++) {
        if (operands[i].kind > chosen->kind) {
            chosen = &operands[i];
        }
    }
    if (is_nan(*chosen)) {
        *result = pack_nan(fpscr, SINGLE, *chosen);
    }
    return is_nan(*chosen);
}

static uint64_t shift_right_sticky(uint64_t value, unsigned amount) {
    if (amount >= 64) {
        return value != 0;
    }
    return value >> amount | ((value & ((UINT64_C(1) << amount) - 1)) != 0);
}

/* The same finite value with a significand of `length` bits, no fewer than it has. */
SPECIALISED number widen(number x, unsigned length) {
    unsigned shift = (length - bit_length(x.significand)) % 64;
    x.significand <<= shift;
    x.exponent -= (int)shift;
    return x;
}

static bool rounds_away(rounding mode, bool negative) {
    return mode == (negative ? ROUND_DOWN : ROUND_UP);
}

/* The magnitude in units of 2^unit, rounded. It must be below 2^61. */
SPECIALISED uint64_t round_to_unit(number x, int unit, rounding mode, bool *inexact) {
    /* Two more bits are kept: a half, and whether anything lies below that. */
    int excess = unit - 2 - x.exponent;
    uint64_t quarters = excess >= 0 ? shift_right_sticky(x.significand, (unsigned)excess)
                                    : x.significand << ((unsigned)-excess % 64);
    uint64_t whole = quarters / 4;
    uint64_t rest = quarters % 4;
    *inexact = rest != 0;
    if (mode == ROUND_TO_NEAREST) {
        return whole + (rest > 2 || (rest == 2 && whole % 2 == 1));
    }
    return whole + (*inexact && rounds_away(mode, x.negative));
}

static uint32_t overflow(uint32_t *fpscr, format f, bool negative, rounding mode) {
    if (!f.has_specials) {
        *fpscr |= INVALID_OPERATION;
        return largest(f, negative);
    }
    *fpscr |= OVERFLOWED | INEXACT;
    bool to_infinity = mode == ROUND_TO_NEAREST || rounds_away(mode, negative);
    return to_infinity ? infinity(f, negative) : largest(f, negative);
}

SPECIALISED uint32_t pack_finite(uint32_t *fpscr, format f, number x, rounding mode) {
    int unit = x.exponent + (int)bit_length(x.significand) - 1 - (int)f.fraction_bits;
    /* Arm detects tininess before rounding. */
    bool is_tiny = unit < least_exponent(f);
    if (is_tiny && flushes(*fpscr, f)) {
        *fpscr |= UNDERFLOWED;
        return signed_zero(f, x.negative);
    }
    if (is_tiny) {
        unit = least_exponent(f);
    }

    /* The leading bit, and any carry out of rounding, add themselves to the exponent field. */
    bool inexact = false;
    uint64_t magnitude = ((uint64_t)(unit - least_exponent(f)) << f.fraction_bits) +
                         round_to_unit(x, unit, mode, &inexact);
    if (magnitude > largest(f, false)) {
        return overflow(fpscr, f, x.negative, mode);
    }
    if (inexact) {
        *fpscr |= is_tiny ? INEXACT | UNDERFLOWED : INEXACT;
    }
    return signed_zero(f, x.negative) | (uint32_t)magnitude;
}

SPECIALISED uint32_t pack(uint32_t *fpscr, format f, number x) {
    switch (x.kind) {
    case IS_ZERO:
        return signed_zero(f, x.negative);
    case IS_FINITE:
        return pack_finite(fpscr, f, x, rounding_of(*fpscr));
    case IS_INFINITE:
        return infinity(f, x.negative);
    default:
        return pack_nan(fpscr, f, x);
    }
}

/* ---- Arithmetic ---- */

/* Neither is a NaN, and each is exact in at most 48 bits. */
SPECIALISED uint32_t sum(uint32_t *fpscr, number x, number y) {
    uint32_t cancelled = signed_zero(SINGLE, rounding_of(*fpscr) == ROUND_DOWN);
    bool subtracts = x.negative != y.negative;
    if (x.kind == y.kind && x.kind != IS_FINITE && subtracts) {
        return x.kind == IS_ZERO ? cancelled : invalid(fpscr);
    }
    if (x.kind != IS_FINITE || y.kind != IS_FINITE) {
        return pack(fpscr, SINGLE, x.kind >= y.kind ? x : y);
    }

    x = widen(x, 62);
    y = widen(y, 62);
    bool x_is_larger =
        x.exponent != y.exponent ? x.exponent > y.exponent : x.significand > y.significand;
    number large = x_is_larger ? x : y;
    number small = x_is_larger ? y : x;
    uint64_t aligned =
        shift_right_sticky(small.significand, (unsigned)(large.exponent - small.exponent));
    large.significand = subtracts ? large.significand - aligned : large.significand + aligned;
    return large.significand == 0 ? cancelled : pack(fpscr, SINGLE, large);
}

static bool is_zero_times_infinity(number x, number y) {
    return (x.kind == IS_ZERO && y.kind == IS_INFINITE) ||
           (x.kind == IS_INFINITE && y.kind == IS_ZERO);
}

/* Neither is a NaN, and the product is valid. */
SPECIALISED number exact_product(number x, number y) {
    return (number){x.kind == IS_FINITE ? y.kind : x.kind, x.negative != y.negative,
                    x.exponent + y.exponent, x.significand * y.significand};
}

static uint32_t add_or_subtract(uint32_t *fpscr, uint32_t x, uint32_t y, bool subtract) {
    number in[2] = {unpack(fpscr, SINGLE, x), unpack(fpscr, SINGLE, y)};
    uint32_t nan = 0;
    if (propagate_nan(fpscr, &nan, in, 2)) {
        return nan;
    }
    in[1].negative ^= subtract;
    return sum(fpscr, in[0], in[1]);
}

uint32_t float_add(uint32_t *fpscr, uint32_t x, uint32_t y) {
    return add_or_subtract(fpscr, x, y, false);
}

uint32_t float_subtract(uint32_t *fpscr, uint32_t x, uint32_t y) {
    return add_or_subtract(fpscr, x, y, true);
}

uint32_t float_multiply(uint32_t *fpscr, uint32_t x, uint32_t y) {
    number in[2] = {unpack(fpscr, SINGLE, x), unpack(fpscr, SINGLE, y)};
    uint32_t nan = 0;
    if (propagate_nan(fpscr, &nan, in, 2)) {
        return nan;
    }
    if (is_zero_times_infinity(in[0], in[1])) {
        return invalid(fpscr);
    }
    return pack(fpscr, SINGLE, exact_product(in[0], in[1]));
}

uint32_t float_fused_multiply_add(uint32_t *fpscr, uint32_t addend, uint32_t x, uint32_t y) {
    number in[3] = {unpack(fpscr, SINGLE, addend), unpack(fpscr, SINGLE, x),
                    unpack(fpscr, SINGLE, y)};
    /* An invalid product outranks a quiet NaN in the addend. */
    if (is_zero_times_infinity(in[1], in[2]) && in[0].kind != IS_SIGNALLING_NAN) {
        return invalid(fpscr);
    }
    uint32_t nan = 0;
    if (propagate_nan(fpscr, &nan, in, 3)) {
        return nan;
    }
    return sum(fpscr, in[0], exact_product(in[1], in[2]));
}

uint32_t float_divide(uint32_t *fpscr, uint32_t x, uint32_t y) {
    number in[2] = {unpack(fpscr, SINGLE, x), unpack(fpscr, SINGLE, y)};
    uint32_t nan = 0;
    if (propagate_nan(fpscr, &nan, in, 2)) {
        return nan;
    }
    bool negative = in[0].negative != in[1].negative;
    if (in[0].kind == in[1].kind && in[0].kind != IS_FINITE) {
        return invalid(fpscr);
    }
    if (in[0].kind == IS_ZERO || in[1].kind == IS_INFINITE) {
        return signed_zero(SINGLE, negative);
    }
    if (in[0].kind == IS_INFINITE || in[1].significand == 0) {
        *fpscr |= in[0].kind == IS_FINITE ? DIVISION_BY_ZERO : 0;
        return infinity(SINGLE, negative);
    }

    /* The divisor has at most 24 bits, so the quotient has at least 38. */
    number dividend = widen(in[0], 62);
    uint64_t quotient = dividend.significand / in[1].significand;
    bool inexact = dividend.significand % in[1].significand != 0;
    return pack(
        fpscr, SINGLE,
        (number){IS_FINITE, negative, dividend.exponent - in[1].exponent, quotient | inexact});
}

uint32_t float_square_root(uint32_t *fpscr, uint32_t x) {
    number in = unpack(fpscr, SINGLE, x);
    if (in.negative && (in.kind == IS_FINITE || in.kind == IS_INFINITE)) {
        return invalid(fpscr);
    }
    if (in.kind != IS_FINITE) {
        return pack(fpscr, SINGLE, in);
    }

    in = widen(in, 61);
    if (in.exponent % 2 != 0) {
        in = widen(in, 62);
    }
    uint64_t root = 0;
    for (uint64_t place = UINT64_C(1) << 30; place != 0; place /= 2) {
        if ((root | place) * (root | place) <= in.significand) {
            root |= place;
        }
    }
    bool inexact = root * root != in.significand;
    return pack(fpscr, SINGLE, (number){IS_FINITE, false, in.exponent / 2, root | inexact});
}

/* Integers in the order of the numbers, which are not NaNs. */
static int64_t rank(number x, uint32_t word) {
    int64_t magnitude = x.kind == IS_ZERO ? 0 : word & ~FLOAT_SIGN;
    return x.negative ? -magnitude : magnitude;
}

void float_compare(uint32_t *fpscr, uint32_t x, uint32_t y, bool quiet_nan_is_invalid) {
    enum { LESS = 0x8, EQUAL = 0x6, GREATER = 0x2, UNORDERED = 0x3 };
    number a = unpack(fpscr, SINGLE, x);
    number b = unpack(fpscr, SINGLE, y);
    uint32_t nzcv = EQUAL;
    if (is_nan(a) || is_nan(b)) {
        nzcv = UNORDERED;
        if (quiet_nan_is_invalid || a.kind == IS_SIGNALLING_NAN || b.kind == IS_SIGNALLING_NAN) {
            *fpscr |= INVALID_OPERATION;
        }
    } else if (rank(a, x) != rank(b, y)) {
        nzcv = rank(a, x) < rank(b, y) ? LESS : GREATER;
    }
    *fpscr = nzcv << 28 | bits(*fpscr, 27, 0);
}

/* ---- Conversions ---- */

uint32_t float_to_fixed(uint32_t *fpscr, uint32_t x, fixed_format to, rounding mode) {
    number in = unpack(fpscr, SINGLE, x);
    if (is_nan(in)) {
        *fpscr |= INVALID_OPERATION;
        return 0;
    }
    uint64_t limit = low_mask(to.width - to.is_signed);
    if (in.negative) {
        limit = to.is_signed ? limit + 1 : 0;
    }

    int unit = -(int)to.fraction_bits;
    bool is_huge = in.kind == IS_INFINITE || in.exponent - unit > 32;
    bool inexact = false;
    uint64_t magnitude = is_huge ? UINT64_MAX : round_to_unit(in, unit, mode, &inexact);
    if (magnitude > limit) {
        *fpscr |= INVALID_OPERATION;
        magnitude = limit;
    } else if (inexact) {
        *fpscr |= INEXACT;
    }
    return (uint32_t)(in.negative ? -magnitude : magnitude);
}

uint32_t float_from_fixed(uint32_t *fpscr, uint32_t x, fixed_format from, rounding mode) {
    int64_t value = extend(x, from.width, from.is_signed);
    if (value == 0) {
        return 0;
    }
    number exact = {IS_FINITE, value < 0, -(int)from.fraction_bits,
                    (uint64_t)(value < 0 ? -value : value)};
    return pack_finite(fpscr, SINGLE, exact, mode);
}

uint32_t float_to_half(uint32_t *fpscr, uint32_t x) {
    format half = half_format(*fpscr);
    number in = unpack(fpscr, SINGLE, x);
    if (!half.has_specials && (is_nan(in) || in.kind == IS_INFINITE)) {
        *fpscr |= INVALID_OPERATION;
        return is_nan(in) ? signed_zero(half, in.negative) : largest(half, in.negative);
    }
    return pack(fpscr, half, in);
}

uint32_t float_from_half(uint32_t *fpscr, uint32_t x) {
    return pack(fpscr, SINGLE, unpack(fpscr, half_format(*fpscr), x));
}
