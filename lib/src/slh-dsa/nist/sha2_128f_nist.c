#include "pqkit/nist/slh-dsa-sha2-128f/api.h"

#include "signature/nist_sign.h"
