/* The NIST API of Saber. Put this folder on the include path; ../kem.h has the functions. */
#ifndef PQKIT_NIST_SABER_API_H
#define PQKIT_NIST_SABER_API_H

#include "../../research/saber.h"

#define CRYPTO_ALGNAME "Saber"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SABER_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SABER_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_SABER_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_SABER_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_saber_##function

#include "../kem.h"

#endif
