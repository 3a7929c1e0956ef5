#define NAME PQKIT_XMSS_SHA256_NAME
#define HASH pqkit_stateful_sha256

#include "xmss/signer_entry_points.h"
