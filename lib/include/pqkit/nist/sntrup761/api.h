/* The NIST API of sntrup761. Put this folder on the include path; ../kem.h has the functions. */
#ifndef PQKIT_NIST_SNTRUP761_API_H
#define PQKIT_NIST_SNTRUP761_API_H

#include "../../sntrup.h"

#define CRYPTO_ALGNAME "sntrup761"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SNTRUP761_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SNTRUP761_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_SNTRUP761_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_SNTRUP761_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_sntrup761_##function

#include "../kem.h"

#endif
