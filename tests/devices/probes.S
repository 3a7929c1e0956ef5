@ Functions whose cost or fault is known.
    .syntax unified
    .thumb

.macro function name
    .p2align 2
    .global \name
    .type \name, %function
\name:
.endm

.macro end_function name
    .ltorg
    .size \name, . - \name
.endm

function hundred_additions
    .rept 100
    add.w   r0, r0, #1
    .endr
    bx      lr
end_function hundred_additions

@ Writes to the lowest word of a frame of r0 bytes.
function frame
    sub     sp, sp, r0
    str     r0, [sp]
    add     sp, sp, r0
    bx      lr
end_function frame

@ On the mock board, each of the r0 turns lasts until the debugger next halts the core.
function dawdle
1:  bkpt    #1
    nop
    subs    r0, #1
    bne     1b
    bx      lr
end_function dawdle

function store_to
    str     r0, [r0]
    bx      lr
end_function store_to

function load_pair
    ldrd    r0, r1, [r0]
    bx      lr
end_function load_pair

function undefined
    udf     #0
end_function undefined

function use_fpu
    .inst.w 0xEE000A10 @ vmov s0, r0
    bx      lr
end_function use_fpu

function recurse
    push    {r4, lr}
    bl      recurse
end_function recurse

function clobber_r7
    movs    r7, #0
    bx      lr
end_function clobber_r7

function endless
    b       endless
end_function endless
