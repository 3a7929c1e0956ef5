#define NAME PQKIT_XMSS_SHAKE128_NAME
#define HASH pqkit_stateful_shake128

#include "xmss/signer_entry_points.h"
