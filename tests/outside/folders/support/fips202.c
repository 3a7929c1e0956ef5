/* Support code for --common. This is not SHAKE, so its outputs show which code was linked. */
#include "fips202.h"

void shake256(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length) {
    uint32_t state = 0;
    for (size_t i = 0; i < in_length + out_length; i++) {
        state = (state + (i < in_length ? in[i] : 1)) * 0x9E3779B1;
        if (i >= in_length) {
            out[i - in_length] = (uint8_t)(state >> 24);
        }
    }
}
