#include "ml-kem/armv7em/mac_sampled.inc"

@ Three lanes hold a whole number of candidates, which are taken straight from registers.
.macro sample_block
    add r10, lane, #RATE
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
.endm

    define_mac_sampled
