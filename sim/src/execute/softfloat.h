/* Single-precision arithmetic as the Arm architecture defines it, in integers, so that no result
 * depends on the host's FPU. Each function obeys the modes in `fpscr` and raises its flags. */
#ifndef SIM_SOFTFLOAT_H
#define SIM_SOFTFLOAT_H

#include "bits.h"

#define FLOAT_SIGN 0x80000000U

typedef enum { ROUND_TO_NEAREST, ROUND_UP, ROUND_DOWN, ROUND_TO_ZERO } rounding;

static inline rounding rounding_of(uint32_t fpscr) {
    return (rounding)bits(fpscr, 23, 22);
}

typedef struct {
    unsigned width; /* 16 or 32 */
    unsigned fraction_bits;
    bool is_signed;
} fixed_format;

uint32_t float_add(uint32_t *fpscr, uint32_t x, uint32_t y);
uint32_t float_subtract(uint32_t *fpscr, uint32_t x, uint32_t y);
uint32_t float_multiply(uint32_t *fpscr, uint32_t x, uint32_t y);
uint32_t float_divide(uint32_t *fpscr, uint32_t x, uint32_t y);
uint32_t float_square_root(uint32_t *fpscr, uint32_t x);
uint32_t float_fused_multiply_add(uint32_t *fpscr, uint32_t addend, uint32_t x, uint32_t y);

/* The result is the N, Z, C and V bits of `fpscr`. */
void float_compare(uint32_t *fpscr, uint32_t x, uint32_t y, bool quiet_nan_is_invalid);

uint32_t float_to_fixed(uint32_t *fpscr, uint32_t x, fixed_format to, rounding mode);
uint32_t float_from_fixed(uint32_t *fpscr, uint32_t x, fixed_format from, rounding mode);
uint32_t float_to_half(uint32_t *fpscr, uint32_t x);
uint32_t float_from_half(uint32_t *fpscr, uint32_t x);

#endif
