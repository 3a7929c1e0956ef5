/* The NIST API of SLH-DSA-SHA2-128f.
 * Put this folder on the include path; ../sign.h has the functions. */
#ifndef PQKIT_NIST_SLH_DSA_SHA2_128F_API_H
#define PQKIT_NIST_SLH_DSA_SHA2_128F_API_H

#include "../../slh_dsa.h"

#define CRYPTO_ALGNAME "SLH-DSA-SHA2-128f"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SLH_DSA_SHA2_128F_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SLH_DSA_SHA2_128F_SECRET_KEY_BYTES
#define CRYPTO_BYTES PQKIT_SLH_DSA_SHA2_128F_SIGNATURE_BYTES

#define PQKIT_NIST_SET(function) pqkit_slh_dsa_sha2_128f_##function

#include "../sign.h"

#endif
