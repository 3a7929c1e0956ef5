@ Each takes (out, shares), unless it says otherwise. A comment marks the line that must be blamed.
    .syntax unified
    .thumb

    .macro gadget name
    .section .text.\name
    .global \name
    .type \name, %function
\name:
    .endm

@ Stores of a public value wipe bus B and the memory bus between the shares.
gadget copy_shares
    ldr r2, [r1]
    str r2, [r0]
    str r0, [sp, #-8]!
    ldr r3, [r1, #4]
    str r3, [r0, #4]
    str r0, [sp], #8
    movs r2, #0
    movs r3, #0
    bx lr

gadget register_overwritten
    ldr r2, [r1]
    str r0, [r0]
    ldr r2, [r1, #4] @ register_overwritten
    bx lr

gadget operand_bus
    ldr r2, [r1]
    str r0, [r0]
    ldr r3, [r1, #4]
    eor r2, r0, r2
    eor r3, r0, r3 @ operand_bus
    bx lr

gadget memory_bus
    ldr r2, [r1]
    ldr r3, [r1, #4] @ memory_bus
    bx lr

gadget memory_overwritten
    ldr r2, [r1]
    str r0, [r0]
    str r2, [r1, #4] @ memory_overwritten
    bx lr

@ The shares meet in one instruction, on two buses. Only the variance depends on the secret.
gadget side_by_side
    ldr r2, [r1]
    str r0, [r0]
    ldr r3, [r1, #4]
    cmp r2, r3 @ side_by_side
    bx lr

gadget branching
    ldr r2, [r1]
    lsls r2, #31
    bmi 1f @ branching
    nop
1:  bx lr

@ (share, 0, 0, 0, share), by value: the second is on the stack.
gadget sum_of_words
    ldr r1, [sp]
    adds r0, r0, r1 @ sum_of_words
    bx lr

@ It reads beyond RAM when the secret's lowest bit is set.
gadget faulting
    ldr r2, [r1]
    add r2, r1, r2, lsl #31
    ldr r2, [r2]
    bx lr
