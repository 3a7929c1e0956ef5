/* The NIST API of LightSaber. Put this folder on the include path; ../kem.h has the functions. */
#ifndef PQKIT_NIST_LIGHTSABER_API_H
#define PQKIT_NIST_LIGHTSABER_API_H

#include "../../research/saber.h"

#define CRYPTO_ALGNAME "LightSaber"
#define CRYPTO_PUBLICKEYBYTES PQKIT_LIGHTSABER_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_LIGHTSABER_SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES PQKIT_LIGHTSABER_CIPHERTEXT_BYTES
#define CRYPTO_BYTES PQKIT_LIGHTSABER_SHARED_SECRET_BYTES

#define PQKIT_NIST_SET(function) pqkit_lightsaber_##function

#include "../kem.h"

#endif
