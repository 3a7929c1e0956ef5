/* The NIST API of SLH-DSA-SHAKE-192f.
 * Put this folder on the include path; ../sign.h has the functions. */
#ifndef PQKIT_NIST_SLH_DSA_SHAKE_192F_API_H
#define PQKIT_NIST_SLH_DSA_SHAKE_192F_API_H

#include "../../slh_dsa.h"

#define CRYPTO_ALGNAME "SLH-DSA-SHAKE-192f"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SLH_DSA_SHAKE_192F_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SLH_DSA_SHAKE_192F_SECRET_KEY_BYTES
#define CRYPTO_BYTES PQKIT_SLH_DSA_SHAKE_192F_SIGNATURE_BYTES

#define PQKIT_NIST_SET(function) pqkit_slh_dsa_shake_192f_##function

#include "../sign.h"

#endif
