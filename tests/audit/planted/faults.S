@ Each function has a fault if PLANTED is 1, and is that fault's clean twin if it is 0. A line that
@ the audit must blame says so, with the kind of finding and a part of its message.
@
@ int f(uint8_t out[16], const uint8_t secret[16], uint8_t workspace[16])
#include "common/armv7em/function.inc"

.macro tidy
    movs r0, #0
    movs r1, #0
    movs r2, #0
    movs r3, #0
    mov r12, r3
.endm

.macro done
    tidy
    bx lr
.endm

@ ---- Branches ----

function branch_on_flags
    ldr r2, [r1]
    movs r3, #0
#if PLANTED
    lsls r2, #31
    bmi 1f @ finds branch: a branch depends on a secret
    movs r3, #1
1:
#else
    and r3, r2, #1
#endif
    str r3, [r0]
    done
end branch_on_flags

function branch_on_register
    ldr r2, [r1]
#if !PLANTED
    orr r2, #0x100
#endif
    cbz r2, 1f @ finds branch: a branch depends on a secret
    str r2, [r0]
1:  done
end branch_on_register

function jump_table
    ldrb r2, [r1]
#if PLANTED
    and r2, #1
#else
    lsrs r2, #8
#endif
    tbb [pc, r2] @ finds branch: a jump's target depends on a secret
1:  .byte (2f - 1b) / 2, (3f - 1b) / 2
2:  nop
3:  done
end jump_table

@ The secret enters as an addend, and leaves in the carry to the high word.
function through_umaal
    ldr r2, [r1]
#if !PLANTED
    movs r2, #9
#endif
    movs r3, #0
    mov r12, #0xFF00
    umaal r2, r3, r12, r12
    cmp r3, #0
    beq 1f @ finds branch: a branch depends on a secret
    nop
1:  done
end through_umaal

function through_the_carry
    ldr r2, [r1]
    movs r3, #0
    adds r2, r2
#if !PLANTED
    adds r3, r3
#endif
    adc r3, r3, r3
    cbz r3, 1f @ finds branch: a branch depends on a secret
    nop
1:  done
end through_the_carry

@ ---- IT blocks. No secret of the tests starts with a zero word, so EQ always fails. ----

function skipped_move
    ldr r2, [r1]
    movs r3, #0
    cmp r2, #0
    it eq
    moveq r3, #4
#if PLANTED
    strb r2, [r0, r3] @ finds address: a memory address depends on a secret
#else
    strb r3, [r0]
#endif
    done
end skipped_move

function skipped_store
    ldr r2, [r1]
    cmp r2, #0
#if PLANTED
    it eq
    streq r2, [r0] @ finds branch: an IT block's time depends on a secret condition
#else
    it eq
    moveq r2, #1
    str r2, [r0]
#endif
    done
end skipped_store

@ The condition is public, and the secret survives the instruction that would have cleared it.
function skipped_clearing
    ldr r2, [r1]
    and r2, #4
    cmp r0, #0
#if PLANTED
    it eq
    moveq r2, #0
#else
    it ne
    movne r2, #0
#endif
    strb r2, [r0, r2] @ finds address: a memory address depends on a secret
    done
end skipped_clearing

@ ---- Instructions whose time varies ----

function signed_division
    ldr r2, [r1]
    movw r3, #3329
#if PLANTED
    sdiv r2, r2, r3 @ finds variable-time: an instruction's time depends on a secret operand
#else
    sdiv r3, r0, r3
#endif
    str r2, [r0]
    done
end signed_division

function secret_divisor
    ldrb r2, [r1]
#if PLANTED
    udiv r2, r0, r2 @ finds variable-time: an instruction's time depends on a secret operand
#else
    mul r2, r0, r2
#endif
    str r2, [r0]
    done
end secret_divisor

function floating_division
    ldr r2, [r1]
    vmov s0, r2
    vmov.f32 s1, #3.0
#if PLANTED
    vdiv.f32 s0, s0, s1 @ finds variable-time: an instruction's time depends on a secret operand
#else
    vmul.f32 s0, s0, s1
#endif
    vmov.f32 s0, s1
    done
end floating_division

function square_root
    ldr r2, [r1]
    vmov s0, r2
#if PLANTED
    vsqrt.f32 s0, s0 @ finds variable-time: an instruction's time depends on a secret operand
#else
    vabs.f32 s0, s0
#endif
    vmov s0, r0
    done
end square_root

@ ---- Secrets left behind ----

function left_in_workspace
    ldr r3, [r1]
    str r3, [r2] @ finds leftover: leaves 4 secret bytes in the workspace
#if !PLANTED
    str r0, [r2]
#endif
    done
end left_in_workspace

function left_in_register
    ldr r12, [r1] @ finds leftover: leaves a secret in r12
    movs r0, #0
#if !PLANTED
    mov r12, r0
#endif
    bx lr
end left_in_register

function left_in_fpu
    ldr r2, [r1]
    vmov s7, r2 @ finds leftover: leaves a secret in s7
#if !PLANTED
    vmov s7, r0
#endif
    done
end left_in_fpu

@ ---- The calling convention ----

@ Its caller repairs the damage, so a check of the outermost call alone would miss it.
function inner_clobber
    push {r4, lr}
    bl spoil_r4
    tidy
    pop {r4, pc}
end inner_clobber

function spoil_r4
    mov r12, r4 @ finds abi in inner_clobber: does not restore r4
    movs r4, #0
#if !PLANTED
    mov r4, r12
#endif
    bx lr
end spoil_r4

function fpu_clobber
    vmov r2, s16 @ finds abi: does not restore s16
    vmov s16, r0
#if !PLANTED
    vmov s16, r2
#endif
    done
end fpu_clobber

@ The callee happens to leave r3 alone.
function scratch_across_call
    push {r4, lr}
    mov r3, r0
    mov r4, r0
    bl harmless @ finds abi: relies on r3, which this call may overwrite
#if PLANTED
    strb r0, [r3]
#else
    strb r0, [r4]
#endif
    tidy
    pop {r4, pc}
end scratch_across_call

function below_sp
#if PLANTED
    str r0, [sp, #-4] @ finds abi: uses memory below SP
#else
    str r0, [sp, #-4]!
    add sp, #4
#endif
    done
end below_sp

@ ---- Memory ----

function uninitialised_output
    sub sp, #8
#if !PLANTED
    str r0, [sp]
#endif
    ldr r2, [sp] @ finds memory: reads uninitialised memory (it reaches an output
    str r2, [r0]
    add sp, #8
    done
end uninitialised_output

function uninitialised_branch
#if !PLANTED
    str r0, [r2]
#endif
    ldr r3, [r2] @ finds memory: reads uninitialised memory (it reaches a branch
    cbz r3, 1f
    nop
1:  done
end uninitialised_branch

function read_past_the_end
    adds r1, #12 + PLANTED
    ldr r2, [r1] @ finds memory: reads outside the caller's buffers (at offset 16 of argument 2
    done
end read_past_the_end

function write_before_the_start
    subs r0, #PLANTED
    strb r0, [r0] @ finds memory: writes outside the caller's buffers (at offset -1 of argument 1
    done
end write_before_the_start

@ It puts back what it found, so a comparison after the call would miss it.
function write_to_input
    ldr r3, [r1]
#if PLANTED
    str r3, [r1] @ finds memory: writes to an input
#else
    str r3, [r0]
#endif
    done
end write_to_input

function needs_alignment
#if PLANTED
    ldrd r2, r3, [r1] @ finds memory: faults: misaligned access
#else
    ldr r2, [r1]
    ldr r3, [r1, #4]
#endif
    done
end needs_alignment
