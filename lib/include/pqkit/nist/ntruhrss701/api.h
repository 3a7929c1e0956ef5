/* The NIST API of ntruhrss701. Put this folder on the include path; ../kem.h has the functions. */
#ifndef PQKIT_NIST_NTRUHRSS701_API_H
#define PQKIT_NIST_NTRUHRSS701_API_H

#include "../../research/ntru.h"

#define CRYPTO_ALGNAME "ntruhrss701"
#define CRYPTO_PUBLICKEYBYTES PQKIT_NTRUHRSS701_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_NTRUHRSS701_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_NTRUHRSS701_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_NTRUHRSS701_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_ntruhrss701_##function

#include "../kem.h"

#endif
