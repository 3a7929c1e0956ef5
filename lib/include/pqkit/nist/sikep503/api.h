/* The NIST API of SIKEp503, which is broken. Put this folder on the include path; ../kem.h has
 * the functions. */
#ifndef PQKIT_NIST_SIKEP503_API_H
#define PQKIT_NIST_SIKEP503_API_H

#include "../../research/sike.h"

#define CRYPTO_ALGNAME "SIKEp503"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SIKEP503_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SIKEP503_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_SIKEP503_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_SIKEP503_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_sikep503_##function

#include "../kem.h"

#endif
