/* Runs the emulation on many operands in one call. */
#include "falcon/numbers/binary64.h"
#include "falcon/numbers/emulation.h"

/* For each pair: the sum, the product, and the reciprocal of the first. */
void probe_scalars(number *out, const number *in, size_t pairs) {
    for (size_t i = 0; i < pairs; i++, in += 2) {
        *out++ = pqkit_falcon_add(in[0], in[1]);
        *out++ = pqkit_falcon_times(in[0], in[1]);
        *out++ = pqkit_falcon_reciprocal(in[0]);
    }
}

/* For each pair: the sum, the difference and the product, each computed in place. */
void probe_complex(complex *out, const complex *in, size_t pairs) {
    for (size_t i = 0; i < pairs; i++, in += 2, out += 3) {
        out[0] = in[0];
        out[1] = in[1];
        out[2] = in[0];
        pqkit_falcon_sum_and_difference(&out[0], &out[1], &out[0], &out[1]);
        pqkit_falcon_complex_times(&out[2], &out[2], &in[1]);
    }
}

void probe_to_fixed(uint64_t *out, const number *in, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = to_fixed(in[i], 48);
    }
}
