#include <string.h>

#include "frodokem/pke.h"

/* The first band, which starts the walk, and then the one at `row`. */
void probe_band(uint16_t *out, const uint8_t *seed, size_t row, size_t n, int by_aes) {
    matrix_cursor at;
    tile passing;
    at.seed = seed;
    for (size_t band = 0; band < 2; band++) {
        at.row = band * row;
        for (at.column = 0; at.column < n; at.column += TILE_COLUMNS) {
            const size_t width = n - at.column < TILE_COLUMNS ? n - at.column : TILE_COLUMNS;
            (by_aes ? pqkit_frodokem_expand_aes : pqkit_frodokem_expand_shake)(&passing, &at,
                                                                               width);
            for (size_t r = 0; r < N_BAR; r++) {
                memcpy(out + (band * N_BAR + r) * n + at.column, passing.entries[r], 2 * width);
            }
        }
    }
}

void probe_sample(uint16_t *entries, size_t count, const uint16_t *table, unsigned length) {
    const frodokem_params params = {.table = table, .table_length = (uint8_t)length};
    pqkit_frodokem_sample(entries, count, &params);
}
