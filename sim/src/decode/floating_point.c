/* The encodings of FPv4-SP (chapter A6). Double registers can be moved, loaded and stored, as
 * pairs of single ones; arithmetic on them is undefined. */
#include "decode/decode.h"

static bool names_doubles(uint32_t code) {
    return bit(code, 8);
}

/* A register is named by four bits from `field` and by the bit at `extra`. */
static unsigned single_register(uint32_t code, unsigned field, unsigned extra) {
    return S0 + (bits(code, field + 3, field) << 1 | bit(code, extra));
}

/* The low half of a double register. D16 and up give numbers past the register file. */
static unsigned double_register(uint32_t code, unsigned field, unsigned extra) {
    return S0 + 2 * (bits(code, extra, extra) << 4 | bits(code, field + 3, field));
}

static unsigned first_register(uint32_t code, unsigned field, unsigned extra) {
    return names_doubles(code) ? double_register(code, field, extra)
                               : single_register(code, field, extra);
}

static bool move_pair(instruction *insn, uint32_t code) {
    unsigned first = first_register(code, 0, 5);
    unsigned rt = bits(code, 15, 12);
    unsigned rt2 = bits(code, 19, 16);
    if (bit(code, 20)) {
        set_operation(insn, OP_VMOV_PAIR, rt, first, first + 1);
        insn->ra = rt2;
    } else {
        set_operation(insn, OP_VMOV_PAIR, first, rt, rt2);
        insn->ra = first + 1;
    }
    return (code & 0xD0) == 0x10 && first + 2 <= REGISTER_COUNT && insn->rd != insn->ra &&
           all_general(insn);
}

static bool transfer(instruction *insn, uint32_t code) {
    opcode what = bit(code, 20) ? OP_VLOAD : OP_VSTORE;
    unsigned first = first_register(code, 12, 22);
    unsigned rn = bits(code, 19, 16);
    unsigned imm8 = bits(code, 7, 0);
    bool pre_index = bit(code, 24);
    bool add = bit(code, 23);
    bool writeback = bit(code, 21);

    if (pre_index && !writeback) {
        unsigned words = names_doubles(code) ? 2 : 1;
        set_transfer(insn, what, 4 * words, first, rn, signed_offset(4 * imm8, add));
        return first + words <= REGISTER_COUNT && (rn != PC || what == OP_VLOAD);
    }
    set_transfer(insn, what, 4 * imm8, first, rn, 0);
    set_block_addressing(insn, rn, pre_index, writeback);
    return pre_index != add && rn != PC && imm8 != 0 && first + imm8 <= REGISTER_COUNT &&
           (!names_doubles(code) || imm8 % 2 == 0);
}

static bool move_word(instruction *insn, uint32_t code) {
    unsigned rt = bits(code, 15, 12);
    bool to_core = bit(code, 20);
    if (bits(code, 6, 0) != 0x10) {
        return false;
    }
    if (bits(code, 23, 21) == 7) {
        if (!to_core) {
            set_operation(insn, OP_VMSR, DISCARD, ZERO, rt);
        } else if (rt == PC) {
            insn->opcode = OP_VMRS_FLAGS;
        } else {
            set_operation(insn, OP_VMRS, rt, ZERO, ZERO);
        }
        return bits(code, 19, 16) == 1 && bits(code, 8, 7) == 0 && all_general(insn);
    }

    unsigned other = first_register(code, 16, 7) + bit(code, 21);
    set_operation(insn, OP_VMOV, to_core ? rt : other, ZERO, to_core ? other : rt);
    return bits(code, 23, 22) == 0 && (names_doubles(code) || !bit(code, 21)) &&
           other < REGISTER_COUNT && is_general(rt);
}

/* VFPExpandImm */
static uint32_t expand_immediate(uint32_t code) {
    uint32_t imm8 = bits(code, 19, 16) << 4 | bits(code, 3, 0);
    return bits(imm8, 7, 7) << 31 | (bit(imm8, 6) ? 0x3E000000 : 0x40000000) |
           bits(imm8, 5, 0) << 19;
}

static bool convert_fixed_point(instruction *insn, uint32_t code) {
    unsigned integer_bits = bits(code, 3, 0) << 1 | bit(code, 5);
    insn->opcode = bit(code, 18) ? OP_VCVT_TO_FIXED : OP_VCVT_FROM_FIXED;
    insn->rm = insn->rd;
    insn->width = bit(code, 7) ? 32 : 16;
    insn->shift = insn->width - integer_bits;
    set_option(insn, SIGNED, !bit(code, 16));
    return integer_bits <= insn->width;
}

static bool convert_integer(instruction *insn, opcode what, bool is_signed, bool rounded) {
    insn->opcode = what;
    insn->width = 32;
    set_option(insn, SIGNED, is_signed);
    set_option(insn, ROUNDED, rounded);
    return true;
}

/* Operations from Sm to Sd, and comparisons. */
static bool unary(instruction *insn, uint32_t code) {
    bool variant = bit(code, 7);
    unsigned row = bits(code, 19, 16);

    switch (row) {
    case 0x0:
        insn->opcode = variant ? OP_VABS : OP_VMOV;
        return true;
    case 0x1:
        insn->opcode = variant ? OP_VSQRT : OP_VNEG;
        return true;
    case 0x2:
    case 0x3:
        insn->opcode = row == 2 ? OP_VCVT_FROM_HALF : OP_VCVT_TO_HALF;
        insn->ra = row == 2 ? ZERO : insn->rd;
        insn->shift = variant ? 16 : 0;
        return true;
    case 0x4:
    case 0x5:
        set_operation(insn, OP_VCMP, DISCARD, insn->rd, row == 4 ? insn->rm : ZERO);
        set_option(insn, SIGNALLING, variant);
        return row == 4 || (code & 0x2F) == 0;
    case 0x8:
        return convert_integer(insn, OP_VCVT_FROM_FIXED, variant, true);
    case 0xC:
    case 0xD:
        return convert_integer(insn, OP_VCVT_TO_FIXED, row == 0xD, !variant);
    case 0xA:
    case 0xB:
    case 0xE:
    case 0xF:
        return convert_fixed_point(insn, code);
    default:
        return false;
    }
}

static bool data_processing(instruction *insn, uint32_t code) {
    static const struct {
        opcode what;
        uint16_t options;
    } table[7][2] = {
        {{OP_VMLA, 0}, {OP_VMLA, NEGATE_PRODUCT}},
        {{OP_VMLA, NEGATE_ADDEND}, {OP_VMLA, NEGATE_ADDEND | NEGATE_PRODUCT}},
        {{OP_VMUL, 0}, {OP_VMUL, NEGATE_PRODUCT}},
        {{OP_VADD, 0}, {OP_VSUB, 0}},
        {{OP_VDIV, 0}, {OP_UNDEFINED, 0}},
        {{OP_VFMA, NEGATE_ADDEND}, {OP_VFMA, NEGATE_ADDEND | NEGATE_PRODUCT}},
        {{OP_VFMA, 0}, {OP_VFMA, NEGATE_PRODUCT}},
    };
    unsigned row = bits(code, 23, 23) << 2 | bits(code, 21, 20);
    unsigned sd = single_register(code, 12, 22);
    unsigned sm = single_register(code, 0, 5);

    if (row < 7) {
        opcode what = table[row][bit(code, 6)].what;
        set_operation(insn, what, sd, single_register(code, 16, 7), sm);
        insn->ra = what == OP_VMLA || what == OP_VFMA ? sd : ZERO;
        insn->options = table[row][bit(code, 6)].options;
        return what != OP_UNDEFINED;
    }
    if (!bit(code, 6)) {
        set_immediate_operation(insn, OP_VMOV, sd, ZERO, expand_immediate(code));
        return bits(code, 7, 4) == 0;
    }
    set_operation(insn, OP_UNDEFINED, sd, ZERO, sm);
    return unary(insn, code);
}

bool decode_floating_point(instruction *insn, uint32_t code) {
    bool is_coprocessor_10_or_11 = bits(code, 11, 9) == 5;
    if (!is_coprocessor_10_or_11 || bits(code, 25, 24) == 3) {
        return false;
    }
    if (!bit(code, 25)) {
        return bits(code, 24, 21) == 2 ? move_pair(insn, code) : transfer(insn, code);
    }
    if (bit(code, 4)) {
        return move_word(insn, code);
    }
    return !names_doubles(code) && data_processing(insn, code);
}
