#include "pqkit/nist/falcon-1024/api.h"

#define IS_PADDED 0
#define SIGNATURE_BYTES PQKIT_FALCON_1024_SIGNATURE_BYTES
#define LONGEST_SIGNATURE_BYTES PQKIT_FALCON_1024_LONGEST_SIGNATURE_BYTES

#include "falcon/nist/adapter.h"
