/* The NIST API of X-Wing. Put this folder on the include path; ../kem.h has the functions. */
#ifndef PQKIT_NIST_X_WING_API_H
#define PQKIT_NIST_X_WING_API_H

#include "../../x_wing.h"

#define CRYPTO_ALGNAME "X-Wing"
#define CRYPTO_PUBLICKEYBYTES PQKIT_X_WING_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_X_WING_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_X_WING_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_X_WING_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_x_wing_##function

#include "../kem.h"

#endif
