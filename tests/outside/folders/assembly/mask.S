@ kem/mask.c in assembly. Like much outside code, it declares no .type and no .size.
    .syntax unified
    .thumb
    .text
    .align 2
    .global mask
mask:
    push {r4, lr}
    mov ip, #32
1:  ldrb r3, [r1], #1
    ldrb r4, [r2], #1
    eors r3, r4
    strb r3, [r0], #1
    subs ip, #1
    bne 1b
    pop {r4, pc}
