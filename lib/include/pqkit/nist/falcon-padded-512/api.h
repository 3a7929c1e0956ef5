/* The NIST API of Falcon-padded-512. Put this folder on the include path; ../sign.h has the
 * functions. */
#ifndef PQKIT_NIST_FALCON_PADDED_512_API_H
#define PQKIT_NIST_FALCON_PADDED_512_API_H

#include "../../falcon.h"

#define CRYPTO_ALGNAME "Falcon-padded-512"
#define CRYPTO_PUBLICKEYBYTES PQKIT_FALCON_512_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_FALCON_512_SECRET_KEY_BYTES
#define CRYPTO_BYTES PQKIT_FALCON_512_SIGNATURE_BYTES

#define PQKIT_NIST_SET(function) pqkit_falcon_padded_512_##function

#include "../sign.h"

#endif
