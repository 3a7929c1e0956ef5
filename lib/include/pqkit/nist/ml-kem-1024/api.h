/* The NIST API of ML-KEM-1024. Put this folder on the include path; ../kem.h has the functions. */
#ifndef PQKIT_NIST_ML_KEM_1024_API_H
#define PQKIT_NIST_ML_KEM_1024_API_H

#include "../../ml_kem.h"

#define CRYPTO_ALGNAME "ML-KEM-1024"
#define CRYPTO_PUBLICKEYBYTES PQKIT_ML_KEM_1024_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_ML_KEM_1024_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_ML_KEM_1024_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_ML_KEM_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_ml_kem_1024_##function

#include "../kem.h"

#endif
