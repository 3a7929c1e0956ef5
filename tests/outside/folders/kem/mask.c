#include "mask.h"

void mask(uint8_t *out, const uint8_t *in, const uint8_t *pad) {
    for (int i = 0; i < 32; i++) {
        out[i] = in[i] ^ pad[i];
    }
}
