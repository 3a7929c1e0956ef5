#define NAME PQKIT_XMSS_SHAKE256_NAME
#define HASH pqkit_stateful_shake256

#include "xmss/signer_entry_points.h"
