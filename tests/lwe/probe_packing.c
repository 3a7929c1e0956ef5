#include "arithmetic/packing/packing.h"

void probe_pack_eight(uint8_t *out, const uint32_t *in, unsigned width) {
    pack_eight(out, in, width);
}

void probe_unpack_eight(uint32_t *out, const uint8_t *in, unsigned width) {
    unpack_eight(out, in, width);
}
