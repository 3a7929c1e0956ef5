#include "pqkit/nist/falcon-512/api.h"

#define IS_PADDED 0
#define SIGNATURE_BYTES PQKIT_FALCON_512_SIGNATURE_BYTES
#define LONGEST_SIGNATURE_BYTES PQKIT_FALCON_512_LONGEST_SIGNATURE_BYTES

#include "falcon/nist/adapter.h"
