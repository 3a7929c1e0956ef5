/* The addressing that all loads and stores share. */
#ifndef SIM_TRANSFER_H
#define SIM_TRANSFER_H

#include "execute/execute.h"

/* The base with its offset added, which is what writeback stores. */
static inline uint32_t offset_address(const sim_machine *m, const instruction *insn) {
    return m->r[insn->rn] + insn->imm + (m->r[insn->rm] << insn->shift);
}

static inline uint32_t access_address(const sim_machine *m, const instruction *insn) {
    return has(insn, POST_INDEX) ? m->r[insn->rn] : offset_address(m, insn);
}

/* The further bus accesses of one misaligned halfword or word, as part of an outcome. */
static inline outcome misalignment_outcome(uint32_t address, unsigned width) {
    if ((address & (width - 1)) == 0) {
        return 0;
    }
    return (width == 4 && address % 2 == 1 ? 2 : 1) * OUTCOME_PER_EXTRA_ACCESS;
}

#endif
