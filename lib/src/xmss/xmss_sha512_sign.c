#define NAME PQKIT_XMSS_SHA512_NAME
#define HASH pqkit_stateful_sha512

#include "xmss/signer_entry_points.h"
