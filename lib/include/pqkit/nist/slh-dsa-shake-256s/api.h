/* The NIST API of SLH-DSA-SHAKE-256s.
 * Put this folder on the include path; ../sign.h has the functions. */
#ifndef PQKIT_NIST_SLH_DSA_SHAKE_256S_API_H
#define PQKIT_NIST_SLH_DSA_SHAKE_256S_API_H

#include "../../slh_dsa.h"

#define CRYPTO_ALGNAME "SLH-DSA-SHAKE-256s"
#define CRYPTO_PUBLICKEYBYTES PQKIT_SLH_DSA_SHAKE_256S_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES PQKIT_SLH_DSA_SHAKE_256S_SECRET_KEY_BYTES
#define CRYPTO_BYTES PQKIT_SLH_DSA_SHAKE_256S_SIGNATURE_BYTES

#define PQKIT_NIST_SET(function) pqkit_slh_dsa_shake_256s_##function

#include "../sign.h"

#endif
