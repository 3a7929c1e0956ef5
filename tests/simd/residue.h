/* Captures what a call leaves in the vector registers and on the dead stack. */
#ifndef PQKIT_TESTS_RESIDUE_H
#define PQKIT_TESTS_RESIDUE_H

#include "common/cpu.h"

enum { WATCHED_BYTES = 128 * 1024, REGISTER_BYTES = 512 };

/* The two loops are assembly, since C has no way to name the memory below its frame. The first
 * fills it with ones, and the second copies it out after the registers. */
#if defined(__x86_64__)
#define PAINT()                                                                                    \
    __asm__ volatile("lea -%c0(%%rsp), %%rdi; mov %0, %%ecx; mov $255, %%eax; rep stosb"           \
                     :                                                                             \
                     : "i"(WATCHED_BYTES)                                                          \
                     : "rax", "rcx", "rdi", "memory")
#define CAPTURE(out)                                                                               \
    __asm__ volatile(".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"                              \
                     "vmovdqu %%ymm\\n, 32 * \\n(%0)\n"                                            \
                     ".endr\n"                                                                     \
                     "lea %c1(%0), %%rdi; lea -%c2(%%rsp), %%rsi; mov %2, %%ecx; rep movsb"        \
                     :                                                                             \
                     : "r"(out), "i"(REGISTER_BYTES), "i"(WATCHED_BYTES - REGISTER_BYTES)          \
                     : "rcx", "rsi", "rdi", "memory")
#else
#define PAINT()                                                                                    \
    __asm__ volatile("mov x9, sp; sub x10, x9, %0; mov x11, #-1\n"                                 \
                     "1: stp x11, x11, [x10], #16; cmp x10, x9; b.ne 1b"                           \
                     :                                                                             \
                     : "r"((size_t)WATCHED_BYTES)                                                  \
                     : "x9", "x10", "x11", "cc", "memory")
#define CAPTURE(out)                                                                               \
    __asm__ volatile("mov x12, %0\n"                                                               \
                     ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,"    \
                     "25,26,27,28,29,30,31\n"                                                      \
                     "str q\\n, [x12], #16\n"                                                      \
                     ".endr\n"                                                                     \
                     "mov x9, sp; sub x10, x9, %1\n"                                               \
                     "1: ldr x11, [x10], #8; str x11, [x12], #8; cmp x10, x9; b.ne 1b"             \
                     :                                                                             \
                     : "r"(out), "r"((size_t)(WATCHED_BYTES - REGISTER_BYTES))                     \
                     : "x9", "x10", "x11", "x12", "cc", "memory")
#endif

/* The body of a probe. */
#define WATCH(out, call)                                                                           \
    do {                                                                                           \
        PAINT();                                                                                   \
        const int status = (call);                                                                 \
        CAPTURE(out);                                                                              \
        return status;                                                                             \
    } while (0)

#endif
