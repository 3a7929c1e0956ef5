#include "ml-dsa/simd.h"

#define ABSENT(operation)                                                                          \
    simd_##operation *pqkit_ml_dsa_simd_##operation(void) {                                        \
        return NULL;                                                                               \
    }

ABSENT(keygen)
ABSENT(sign)
ABSENT(verify)
ABSENT(prepare_public_key)
ABSENT(expand_secret_key)
ABSENT(verify_message)
