/* The FPU's register operations. Their arithmetic is in softfloat.c. */
#include "execute/execute.h"
#include "execute/softfloat.h"

static uint32_t negate_if(uint32_t value, const instruction *insn, option wanted) {
    return has(insn, wanted) ? value ^ FLOAT_SIGN : value;
}

static step *move_word(sim_machine *m, step *s) {
    return write_rd(m, s, m->r[s->insn.rm] + s->insn.imm);
}

static step *move_pair(sim_machine *m, step *s) {
    m->r[s->insn.ra] = m->r[s->insn.rm];
    return write_rd(m, s, m->r[s->insn.rn]);
}

static uint32_t convert_to_fixed(uint32_t *fpscr, const instruction *insn, uint32_t value) {
    rounding mode = has(insn, ROUNDED) ? rounding_of(*fpscr) : ROUND_TO_ZERO;
    fixed_format to = {insn->width, insn->shift, has(insn, SIGNED)};
    return float_to_fixed(fpscr, value, to, mode);
}

static uint32_t convert_from_fixed(uint32_t *fpscr, const instruction *insn, uint32_t value) {
    rounding mode = has(insn, ROUNDED) ? rounding_of(*fpscr) : ROUND_TO_NEAREST;
    fixed_format from = {insn->width, insn->shift, has(insn, SIGNED)};
    return float_from_fixed(fpscr, value, from, mode);
}

static uint32_t compute(sim_machine *m, const instruction *insn) {
    uint32_t *fpscr = &m->fpscr;
    uint32_t x = m->r[insn->rn];
    uint32_t y = m->r[insn->rm];
    uint32_t addend = negate_if(m->r[insn->ra], insn, NEGATE_ADDEND);

    switch (insn->opcode) {
    case OP_VMRS:
        return *fpscr;
    case OP_VABS:
        return y & ~FLOAT_SIGN;
    case OP_VNEG:
        return y ^ FLOAT_SIGN;
    case OP_VADD:
        return float_add(fpscr, x, y);
    case OP_VSUB:
        return float_subtract(fpscr, x, y);
    case OP_VMUL:
        return negate_if(float_multiply(fpscr, x, y), insn, NEGATE_PRODUCT);
    case OP_VDIV:
        return float_divide(fpscr, x, y);
    case OP_VSQRT:
        return float_square_root(fpscr, y);
    case OP_VMLA:
        return float_add(fpscr, addend,
                         negate_if(float_multiply(fpscr, x, y), insn, NEGATE_PRODUCT));
    case OP_VFMA:
        return float_fused_multiply_add(fpscr, addend, negate_if(x, insn, NEGATE_PRODUCT), y);
    case OP_VCVT_TO_FIXED:
        return convert_to_fixed(fpscr, insn, y);
    case OP_VCVT_FROM_FIXED:
        return convert_from_fixed(fpscr, insn, y);
    case OP_VCVT_TO_HALF:
        return (addend & ~(0xFFFFU << insn->shift)) | float_to_half(fpscr, y) << insn->shift;
    default:
        return float_from_half(fpscr, (y >> insn->shift) & 0xFFFF);
    }
}

static step *operate(sim_machine *m, step *s) {
    return write_rd(m, s, compute(m, &s->insn));
}

static step *compare(sim_machine *m, step *s) {
    float_compare(&m->fpscr, m->r[s->insn.rn], m->r[s->insn.rm], has(&s->insn, SIGNALLING));
    return next(m, s);
}

static step *copy_flags(sim_machine *m, step *s) {
    write_nzcv(m, m->fpscr);
    return next(m, s);
}

static step *move_to_fpscr(sim_machine *m, step *s) {
    write_fpscr(m, m->r[s->insn.rm]);
    return next(m, s);
}

handler floating_point_handler(const instruction *insn) {
    switch (insn->opcode) {
    case OP_VMOV:
        return move_word;
    case OP_VMOV_PAIR:
        return move_pair;
    case OP_VMRS_FLAGS:
        return copy_flags;
    case OP_VMSR:
        return move_to_fpscr;
    case OP_VCMP:
        return compare;
    default:
        return operate;
    }
}
