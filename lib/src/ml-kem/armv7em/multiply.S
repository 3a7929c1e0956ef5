@ Multiply-accumulate in the NTT domain (FIPS 203, Algorithms 11 and 12), with the left operand read
@ from a key or sampled from the XOF as it is needed. poly.h has the contracts. No FPU is used here.
#include "hash/sha3/armv7em/interleave.inc"
#include "ml-kem/armv7em/plantard.inc"

acc .req r4
vector .req r5
gammas .req r6
row .req r1
left0 .req r0
left1 .req r2
right0 .req r3
right1 .req r7
sum0 .req r8
sum1 .req r9
gamma .req r10
q .req r11
minus_reciprocal .req r12
t .req lr

#define GAMMA_BYTES 256
#define RATE 168

@ sum += left * right modulo X^2 - gamma (`dual` is smuad) or X^2 + gamma (smusd). Both sums of
@ products are reduced by Barrett's method, which unlike the others brings in no factor.
.macro mac_pair sum, left, right, dual
    smlawt t, gamma, \right, q
    smulbt t, t, q
    pkhbt t, \right, t
    \dual t, \left, t
    smuadx \left, \left, \right
    smmulr \right, t, minus_reciprocal
    smlabt t, \right, q, t
    smmulr \right, \left, minus_reciprocal
    smlabt \left, \right, q, \left
    pkhbt t, t, \left, lsl #16
    uadd16 \sum, \sum, t
.endm

@ Loads what a group of four coefficients needs besides left0 and left1. The end of `row` is at [sp].
.macro load_group
    ldr.w right1, [vector, #4]
    ldr right0, [vector], #8
    ldr.w sum0, [acc]
    ldr.w sum1, [acc, #4]
    ldr.w t, [sp]
    ldr gamma, [gammas], #4
.endm

.macro mac_group loop
    cmp.w row, t
    mac_pair sum0, left0, right0, smuad
    str sum0, [acc], #8
    mac_pair sum1, left1, right1, smusd
    str sum1, [acc, #-4]
    bne.w \loop
.endm

.macro load_constants
    constant q, Q_AND_OFFSET
    constant minus_reciprocal, -RECIPROCAL
.endm

@ void pqkit_ml_kem_mac_encoded(poly *acc, const uint8_t encoded[384], const poly *b)
@ uses:   40 bytes of stack; fixed time
function pqkit_ml_kem_mac_encoded
    add r3, row, #384
    push {r3-r11, lr}
    mov acc, r0
    mov vector, r2
    address gammas, pqkit_ml_kem_gammas
    load_constants
1:  ldr.w left1, [row, #2]
    ldr left0, [row], #6
    load_group
    pkhbt left0, left0, left0, lsl #4
    bic left0, left0, #0xF000F000
    lsr.w left1, left1, #8
    pkhbt left1, left1, left1, lsl #4
    bic left1, left1, #0xF000F000
    mac_group 1b
    pop {r3-r11, pc}
end pqkit_ml_kem_mac_encoded

@ ---- Sampling. The matrix is public, so its time may depend on it. ----

lane .req r0
next .req r1
limit .req r12
modulus .req r11

.macro accept_if_below_q
    cmp t, modulus
    it lo
    strhlo t, [next], #2
.endm

.macro candidate word, position
    ubfx t, \word, #\position, #12
    accept_if_below_q
.endm

@ A candidate that begins in the top `bits` of one word and ends in the next.
.macro split_candidate first, second, bits
    lsr.w t, \first, #32 - \bits
    bfi t, \second, #\bits, #12 - \bits
    accept_if_below_q
.endm

.macro eight_candidates first, second, third
    candidate \first, 0
    candidate \first, 12
    split_candidate \first, \second, 8
    candidate \second, 4
    candidate \second, 16
    split_candidate \second, \third, 4
    candidate \third, 8
    candidate \third, 20
.endm

@ The frame that exists between permutations, so that it shares its stack with theirs.
#define GROUPS_END 0
#define LEFT_OVER 4
#define SAMPLES 8                   /* three left over and a block's 112, then one to spare */
#define SAVED (SAMPLES + 232)       /* r4 to r7 */

@ void pqkit_ml_kem_mac_sampled(poly *acc, pqkit_keccak_state *xof, const poly *b)
@ For each block of the XOF: samples straight from the lanes, then multiplies all whole groups.
@ uses:   40 bytes of stack, and below that 256 or the permutation's
function pqkit_ml_kem_mac_sampled
    left_over .req r7               @ bytes of samples that made no group; they wait in r8 and r9
    push {r1, r4-r11, lr}
    mov acc, r0
    mov vector, r2
    address gammas, pqkit_ml_kem_gammas
    movs left_over, #0
1:  ldr r0, [sp]
    bl pqkit_keccak_permute
    ldr lane, [sp]
    address limit, (pqkit_ml_kem_gammas + GAMMA_BYTES)
    sub limit, limit, gammas        @ half the bytes of samples still needed
    add r10, lane, #RATE
    push {r4-r7}
    sub sp, #SAVED
    strd r8, r9, [sp, #SAMPLES]
    add next, sp, #SAMPLES
    add limit, next, limit, lsl #1
    add next, left_over
    movw modulus, #Q

    .p2align 2
2:  ldm lane!, {r3-r8}
    deinterleave r2, r3, r4
    deinterleave r3, r5, r6
    deinterleave r5, r7, r8
    eight_candidates r2, r4, r3
    eight_candidates r6, r5, r8
    cmp next, limit
    bhs 3f
    cmp lane, r10
    bne 2b
    mov limit, next

3:  add r0, sp, #SAVED
    add row, sp, #SAMPLES
    sub r3, limit, row
    and r2, r3, #7
    bics r3, #7
    ldm r0, {r4-r6}
    add r3, row
    strd r3, r2, [sp, #GROUPS_END]
    beq 5f
    load_constants
    .p2align 2
4:  ldr.w left1, [row, #4]
    ldr left0, [row], #8
    load_group
    mac_group 4b

5:  ldrd r8, r9, [row]
    ldr left_over, [sp, #LEFT_OVER]
    add sp, #SAVED + 16
    address r0, (pqkit_ml_kem_gammas + GAMMA_BYTES)
    cmp gammas, r0
    bne 1b
    pop {r1, r4-r11, pc}
end pqkit_ml_kem_mac_sampled
