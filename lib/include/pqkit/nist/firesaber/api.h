/* The NIST API of FireSaber. Put this folder on the include path; ../kem.h has the functions. */
#ifndef PQKIT_NIST_FIRESABER_API_H
#define PQKIT_NIST_FIRESABER_API_H

#include "../../research/saber.h"

#define CRYPTO_ALGNAME "FireSaber"
#define CRYPTO_PUBLICKEYBYTES PQKIT_FIRESABER_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_FIRESABER_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_FIRESABER_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_FIRESABER_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_firesaber_##function

#include "../kem.h"

#endif
