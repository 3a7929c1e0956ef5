#include "../params.h"
#include "arithmetic/packing/packing.h"

/* Keeps the low `kept` bits of each number, as a signed value. */
PQKIT_SPECIALISED void decode(poly *out, const uint8_t *in, unsigned width, unsigned kept) {
    for (int16_t *to = out->centred; to != out->centred + N; to += 8, in += width) {
        uint32_t numbers[8];
        unpack_eight(numbers, in, width);
        PQKIT_UNROLL(8)
        for (size_t i = 0; i < 8; i++) {
            to[i] = (int16_t)((int32_t)(numbers[i] << (32 - kept)) >> (32 - kept));
        }
    }
}

void pqkit_saber_decode_q(poly *out, const uint8_t *in) {
    decode(out, in, Q_BITS, Q_BITS);
}

void pqkit_saber_decode_p(poly *out, const uint8_t *in) {
    decode(out, in, P_BITS, P_BITS);
}

void pqkit_saber_decode_secret(poly *out, const uint8_t *in) {
    decode(out, in, Q_BITS, SECRET_BITS);
}

/* Keeps the high `width` bits of each coefficient modulo q. */
PQKIT_SPECIALISED void encode(uint8_t *out, const poly *in, unsigned width, uint32_t rounding) {
    for (const uint16_t *from = in->residues; from != in->residues + N; from += 8, out += width) {
        uint32_t numbers[8];
        PQKIT_UNROLL(8)
        for (size_t i = 0; i < 8; i++) {
            numbers[i] = (from[i] + rounding) >> (Q_BITS - width);
        }
        pack_eight(out, numbers, width);
    }
}

void pqkit_saber_encode_q(uint8_t *out, const poly *in) {
    encode(out, in, Q_BITS, 0);
}

void pqkit_saber_encode_rounded(uint8_t *out, const poly *in) {
    encode(out, in, P_BITS, H1);
}
