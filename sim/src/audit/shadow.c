/* The shadow of memory, in pages that exist only once something in them is marked. */
#include <stdlib.h>

#include "audit/audit.h"

cell *make_cell(audit *a, uint32_t address) {
    if (cell_at(a, address) == NULL && region_at(a->machine, address) != NULL) {
        cell *page = calloc(PAGE_CELLS, sizeof *page);
        a->pages[address / PAGE_CELLS] = page;
        a->out_of_memory |= page == NULL;
    }
    return cell_at(a, address);
}

/* A secret that lay there is still there, so it keeps its mark. */
void forget_values(audit *a, uint32_t start, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        cell *shadow = make_cell(a, start + i);
        if (shadow == NULL) {
            return;
        }
        shadow->masks[UNDEFINED] = UINT8_MAX;
        shadow->origins[UNDEFINED] = make_origin(0, SIM_NO_REGISTER);
    }
}

/* The twin is given the machine's values, as an observer of both would be. */
void declassify(audit *a, uint32_t start, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        uint8_t value = 0;
        if (sim_read(a->machine, &value, start + i, 1) != SIM_OK) {
            return;
        }
        cell *shadow = cell_at(a, start + i);
        if (shadow != NULL && shadow->masks[SECRET] != 0) {
            shadow->masks[SECRET] = 0;
            if (a->twin != NULL) {
                sim_write(a->twin, start + i, &value, 1);
            }
        }
    }
}

const sim_buffer *buffer_at(const audit *a, uint32_t address) {
    for (uint32_t i = 0; i < a->plan.buffer_count; i++) {
        if (address - a->plan.buffers[i].start < a->plan.buffers[i].size) {
            return &a->plan.buffers[i];
        }
    }
    return NULL;
}
