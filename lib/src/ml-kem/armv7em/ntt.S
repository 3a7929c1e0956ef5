@ The forward NTT (FIPS 203, Algorithm 9) in two passes: layers 1 to 3 down the columns, and 4 to 7
@ within the blocks. Each layer adds at most 1665, so nothing is reduced. poly.h has the ranges.
@ All functions: r0 = the polynomial, word aligned; 36 bytes of stack; no FPU; fixed time.
#include "ml-kem/armv7em/ntt_registers.inc"

@ (a, b) = (a + zeta b, a - zeta b)
.macro butterfly a, b
    multiply_pair t, \b, zeta, t, q
    usub16 \b, \a, t
    uadd16 \a, \a, t
.endm

@ The same, storing b at an offset from poly.
.macro butterfly_store_b a, b, offset
    multiply_pair t, \b, zeta, t, q
    usub16 \b, \a, t
    str.w \b, [poly, #\offset]
    uadd16 \a, \a, t
.endm

@ Storing a too. The next factor is loaded on the way, since a store hides a load's second cycle.
.macro butterfly_store a, b, offset, stride, next_zeta
    butterfly_store_b \a, \b, (\offset + \stride)
    ldr.w zeta, [zetas, #4 * \next_zeta]
    str.w \a, [poly, #\offset]
.endm

@ Takes x0 to x7 through three layers and stores them. zeta holds zetas[0], and ends as zetas[next].
.macro three_layers stride, next
    butterfly x0, x4
    butterfly x1, x5
    butterfly x2, x6
    butterfly x3, x7
    ldr.w zeta, [zetas, #4]
    butterfly x0, x2
    butterfly x1, x3
    ldr.w zeta, [zetas, #8]
    butterfly x4, x6
    butterfly x5, x7
    ldr.w zeta, [zetas, #12]
    butterfly_store x0, x1, (0 * \stride), \stride, 4
    butterfly_store x2, x3, (2 * \stride), \stride, 5
    butterfly_store x4, x5, (4 * \stride), \stride, 6
    butterfly_store x6, x7, (6 * \stride), \stride, \next
.endm

@ void pqkit_ml_kem_ntt(poly *p)
function pqkit_ml_kem_ntt
    push {r4-r11, lr}
    constant q, Q_AND_OFFSET
    address zetas, pqkit_ml_kem_column_zetas
    add.w spare, poly, #BLOCK
    ldr.w zeta, [zetas]
1:  load_words BLOCK
    three_layers BLOCK, 0
    adds poly, #4
    cmp poly, spare
    bne.w 1b
    sub.w poly, poly, #BLOCK
    pop {r4-r11, lr}
    b.w pqkit_ml_kem_ntt_blocks
end pqkit_ml_kem_ntt

@ void pqkit_ml_kem_ntt_blocks(poly *p): layers 4 to 7, which add at most 4 * 1665.
function pqkit_ml_kem_ntt_blocks
    push {r4-r11, lr}
    constant q, Q_AND_OFFSET
    address zetas, pqkit_ml_kem_block_zetas
    ldr.w zeta, [zetas]

    @ Layer 4 leaves the lower half of the block in registers, and the upper half in memory.
1:  ldr.w x0, [poly, #0]
    ldr.w x1, [poly, #4]
    ldr.w x2, [poly, #8]
    ldr.w x3, [poly, #12]
    ldr.w x4, [poly, #32]
    ldr.w x5, [poly, #36]
    ldr.w x6, [poly, #40]
    ldr.w x7, [poly, #44]
    ldr.w spare, [poly, #48]
    butterfly_store_b x0, x4, 32
    butterfly_store_b x1, x5, 36
    butterfly_store_b x2, x6, 40
    butterfly_store_b x3, x7, 44
    ldr.w x4, [poly, #16]
    ldr.w x5, [poly, #20]
    ldr.w x6, [poly, #24]
    ldr.w x7, [poly, #52]
    butterfly_store_b x4, spare, 48
    butterfly_store_b x5, x7, 52
    ldr.w x7, [poly, #56]
    ldr.w spare, [poly, #60]
    butterfly_store_b x6, x7, 56
    ldr.w x7, [poly, #28]
    butterfly_store_b x7, spare, 60
    ldr zeta, [zetas, #4]!
    add.w spare, poly, #BLOCK

2:  three_layers 4, 7
    adds zetas, #28
    adds poly, #32
    cmp poly, spare
    beq 3f
    ldm poly, {x0, x1, x2, x3, x4, x5, x6, x7}
    b.w 2b
3:  cmp zeta, #0                    @ the table ends with a zero
    bne.w 1b
    pop {r4-r11, pc}
end pqkit_ml_kem_ntt_blocks
