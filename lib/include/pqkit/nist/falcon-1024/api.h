/* The NIST API of Falcon-1024. Put this folder on the include path; ../sign.h has the functions. */
#ifndef PQKIT_NIST_FALCON_1024_API_H
#define PQKIT_NIST_FALCON_1024_API_H

#include "../../falcon.h"

#define CRYPTO_ALGNAME "Falcon-1024"
#define CRYPTO_PUBLICKEYBYTES PQKIT_FALCON_1024_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_FALCON_1024_SECRET_KEY_BYTES
#define CRYPTO_BYTES 1330 /* as submitted; a signed message has the form of section 3.11.6 */

#define PQKIT_NIST_SET(function) pqkit_falcon_1024_##function

#include "../sign.h"

#endif
