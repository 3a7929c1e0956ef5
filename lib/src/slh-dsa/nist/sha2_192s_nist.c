#include "pqkit/nist/slh-dsa-sha2-192s/api.h"

#include "signature/nist_sign.h"
