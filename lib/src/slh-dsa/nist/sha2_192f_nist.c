#include "pqkit/nist/slh-dsa-sha2-192f/api.h"

#include "signature/nist_sign.h"
