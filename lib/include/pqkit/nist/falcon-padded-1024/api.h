/* The NIST API of Falcon-padded-1024. Put this folder on the include path; ../sign.h has the
 * functions. */
#ifndef PQKIT_NIST_FALCON_PADDED_1024_API_H
#define PQKIT_NIST_FALCON_PADDED_1024_API_H

#include "../../falcon.h"

#define CRYPTO_ALGNAME "Falcon-padded-1024"
#define CRYPTO_PUBLICKEYBYTES PQKIT_FALCON_1024_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_FALCON_1024_SECRET_KEY_BYTES
#define CRYPTO_BYTES PQKIT_FALCON_1024_SIGNATURE_BYTES

#define PQKIT_NIST_SET(function) pqkit_falcon_padded_1024_##function

#include "../sign.h"

#endif
