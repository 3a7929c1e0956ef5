/* The secret basis, in integers. Time does not depend on it. */
#ifndef PQKIT_FALCON_BASIS_H
#define PQKIT_FALCON_BASIS_H

#include "falcon/params.h"

/* out = a times one part of the basis, as least residues. `spare` is a polynomial of scratch. */
void pqkit_falcon_times_part(int16_t *out, const int16_t *a, const int8_t *part, int16_t *spare,
                             unsigned logn);

/* Decodes a secret key, and completes it with G. Leaves h at the start of `scratch`, which is three
 * polynomials. False if the encoding is wrong, f has no inverse or G is not short. */
bool pqkit_falcon_load_basis(int8_t *basis, const uint8_t *secret_key, int16_t *scratch,
                             unsigned logn);

#endif
