/* Included by each scheme that multiplies secrets. It warns on cores where the time of a 64-bit
 * product depends on the operands. SECURITY.md lists the cores that are covered. */
#ifndef PQKIT_COMMON_SECRET_PRODUCTS_H
#define PQKIT_COMMON_SECRET_PRODUCTS_H

#ifndef PQKIT_ALLOW_VARIABLE_TIME
/* The long multiplications of the Cortex-M3 and the ARM7TDMI end early on small operands. The
 * Cortex-M0, M0+ and M23, and RISC-V without a multiplier, call a routine that branches. */
#if defined(__ARM_ARCH_7M__) || defined(__ARM_ARCH_4T__) || defined(__ARM_ARCH_6M__) ||            \
    defined(__ARM_ARCH_8M_BASE__) ||                                                               \
    (defined(__riscv) && !defined(__riscv_mul) && !defined(__riscv_zmmul))
#warning "pqkit: long multiplication takes data-dependent time on this core, so secret-key \
operations are not constant-time (see SECURITY.md). If you only verify signatures, build no KEM \
and define PQKIT_VERIFY_ONLY. To accept the risk, define PQKIT_ALLOW_VARIABLE_TIME."
#endif
#endif

#endif
