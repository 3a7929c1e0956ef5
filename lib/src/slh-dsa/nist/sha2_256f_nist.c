#include "pqkit/nist/slh-dsa-sha2-256f/api.h"

#include "signature/nist_sign.h"
