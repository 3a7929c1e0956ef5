/* The NIST API of ML-DSA-65. Put this folder on the include path; ../sign.h has the functions. */
#ifndef PQKIT_NIST_ML_DSA_65_API_H
#define PQKIT_NIST_ML_DSA_65_API_H

#include "../../ml_dsa.h"

#define CRYPTO_ALGNAME "ML-DSA-65"
#define CRYPTO_PUBLICKEYBYTES PQKIT_ML_DSA_65_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_ML_DSA_65_SECRET_KEY_BYTES
#define CRYPTO_BYTES PQKIT_ML_DSA_65_SIGNATURE_BYTES

#define PQKIT_NIST_SET(function) pqkit_ml_dsa_65_##function

#include "../sign.h"

#endif
