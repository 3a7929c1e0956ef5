/* Polynomials at three bytes a coefficient, of any alignment. Each is kept within 0.51 q. */
#ifndef PQKIT_ML_DSA_SMALL_PACKED_H
#define PQKIT_ML_DSA_SMALL_PACKED_H

#include "ml-dsa/poly.h"

enum { PACKED_BYTES = 3 * N };

/* Takes coefficients within NTT_BOUND. */
void pqkit_ml_dsa_pack(uint8_t out[PACKED_BYTES], const poly *p);

void pqkit_ml_dsa_unpack(int32_t *out, const uint8_t *packed, size_t count);

/* p = packed - p */
void pqkit_ml_dsa_subtract_from_packed(poly *p, const uint8_t packed[PACKED_BYTES]);

/* Transforms p, and multiplies it by a packed polynomial of the NTT domain. */
void pqkit_ml_dsa_ntt_times_packed(poly *p, const uint8_t packed[PACKED_BYTES]);

/* As pqkit_ml_dsa_mac_entry. */
void pqkit_ml_dsa_mac_entry_packed(uint8_t acc[PACKED_BYTES], pqkit_keccak_state *xof,
                                   const poly *b);

#endif
