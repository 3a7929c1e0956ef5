/* The NIST API of SIKEp751, which is broken. Put this folder on the include path; ../kem.h has
 * the functions. */
#ifndef PQKIT_NIST_SIKEP751_API_H
#define PQKIT_NIST_SIKEP751_API_H

#include "../../research/sike.h"

#define CRYPTO_ALGNAME "SIKEp751"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SIKEP751_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SIKEP751_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_SIKEP751_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_SIKEP751_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_sikep751_##function

#include "../kem.h"

#endif
