/* The NIST API of Falcon-512. Put this folder on the include path; ../sign.h has the functions. */
#ifndef PQKIT_NIST_FALCON_512_API_H
#define PQKIT_NIST_FALCON_512_API_H

#include "../../falcon.h"

#define CRYPTO_ALGNAME "Falcon-512"
#define CRYPTO_PUBLICKEYBYTES PQKIT_FALCON_512_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_FALCON_512_SECRET_KEY_BYTES
#define CRYPTO_BYTES 690 /* as submitted; a signed message has the form of section 3.11.6 */

#define PQKIT_NIST_SET(function) pqkit_falcon_512_##function

#include "../sign.h"

#endif
