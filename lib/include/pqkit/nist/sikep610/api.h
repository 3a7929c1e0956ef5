/* The NIST API of SIKEp610, which is broken. Put this folder on the include path; ../kem.h has
 * the functions. */
#ifndef PQKIT_NIST_SIKEP610_API_H
#define PQKIT_NIST_SIKEP610_API_H

#include "../../research/sike.h"

#define CRYPTO_ALGNAME "SIKEp610"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SIKEP610_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SIKEP610_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_SIKEP610_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_SIKEP610_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_sikep610_##function

#include "../kem.h"

#endif
