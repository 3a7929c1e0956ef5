/* Start-up and the request loop on Cortex-M.
 *
 * The loop keeps nothing in registers or on the stack across a call. So it survives a callee that
 * breaks the calling convention, and runs the same instructions for every request. */
#include "mailbox.h"

#define CPACR 0xE000ED88
#define CPACR_FPU_ON (0xF << 20)
#define DEMCR 0xE000EDFC
#define DEMCR_TRCENA (1 << 24)
#define DWT_CTRL 0xE0001000
#define DWT_CTRL_CYCCNTENA 1
#define DWT_CYCCNT 0xE0001004

    .syntax unified
    .thumb

.macro function name
    .section .text.\name, "ax", %progbits
    .p2align 2
    .global \name
    .type \name, %function
\name:
.endm

.macro end_function name
    .ltorg
    .size \name, . - \name
.endm

.macro set_bits address, bits
    ldr     r0, =\address
    ldr     r1, [r0]
    orr     r1, r1, #\bits
    str     r1, [r0]
.endm

    .section .vectors, "a", %progbits
    .p2align 2
    .global pqkit_harness_vectors
pqkit_harness_vectors:
    .word   pqkit_ram_end
    .word   pqkit_harness_reset
    .rept   14
    .word   pqkit_harness_exception
    .endr

function pqkit_harness_reset
#ifdef __ARM_FP
    @ A soft-float image leaves the FPU off, so that any use of it faults.
    set_bits CPACR, CPACR_FPU_ON
    dsb
    isb
#endif
    set_bits DEMCR, DEMCR_TRCENA
    set_bits DWT_CTRL, DWT_CTRL_CYCCNTENA

    ldr     r0, =pqkit_data_start
    ldr     r1, =pqkit_data_image
    ldr     r2, =pqkit_data_end
    subs    r2, r2, r0
    bl      memcpy
    ldr     r0, =pqkit_data_end
    movs    r1, #0
    ldr     r2, =pqkit_static_end
    subs    r2, r2, r0
    bl      memset

    ldr     r0, =pqkit_static_end
    ldr     r1, =pqkit_ram_end
    bl      pqkit_harness_open
    b       pqkit_harness_serve
end_function pqkit_harness_reset

@ Stops at a breakpoint; when resumed, makes the call that the mailbox describes, and stops again.
function pqkit_harness_serve
    ldr     r0, =pqkit_ram_end
    mov     sp, r0
    bkpt    #0

    ldr     r12, =pqkit_mailbox
    ldr     r0, [r12, #MAILBOX_STACK_POINTER]
    mov     sp, r0
    add     lr, r12, #MAILBOX_ARGUMENTS
    ldm     lr, {r0-r7}
    stm     sp, {r4-r7}
    add     lr, r12, #MAILBOX_REGISTERS
    ldm     lr!, {r4-r11}
#ifdef __ARM_FP
    vldm    lr!, {s16-s31}
    ldr     lr, [lr]
    vmsr    fpscr, lr
#endif

    ldr     lr, =DWT_CYCCNT
    ldr     lr, [lr]
    str     lr, [r12, #MAILBOX_STARTED]
    ldr     r12, [r12, #MAILBOX_FUNCTION]
    blx     r12
    ldr     r1, =DWT_CYCCNT
    ldr     r1, [r1]

    ldr     r2, =pqkit_mailbox
    str     r1, [r2, #MAILBOX_FINISHED]
    str     r0, [r2, #MAILBOX_RESULT]
    mov     r0, sp
    str     r0, [r2, #MAILBOX_STACK_POINTER]
    adds    r2, #MAILBOX_REGISTERS
    stm     r2!, {r4-r11}
#ifdef __ARM_FP
    vstm    r2!, {s16-s31}
    vmrs    r0, fpscr
    str     r0, [r2]
#endif
    b       pqkit_harness_serve
end_function pqkit_harness_serve

function pqkit_harness_nothing
    bx      lr
end_function pqkit_harness_nothing

@ A core that takes an exception stops here instead of hanging.
function pqkit_harness_exception
    bkpt    #1
    b       pqkit_harness_exception
end_function pqkit_harness_exception
