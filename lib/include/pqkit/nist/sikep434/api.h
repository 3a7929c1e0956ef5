/* The NIST API of SIKEp434, which is broken. Put this folder on the include path; ../kem.h has
 * the functions. */
#ifndef PQKIT_NIST_SIKEP434_API_H
#define PQKIT_NIST_SIKEP434_API_H

#include "../../research/sike.h"

#define CRYPTO_ALGNAME "SIKEp434"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SIKEP434_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SIKEP434_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_SIKEP434_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_SIKEP434_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_sikep434_##function

#include "../kem.h"

#endif
