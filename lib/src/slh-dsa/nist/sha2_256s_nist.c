#include "pqkit/nist/slh-dsa-sha2-256s/api.h"

#include "signature/nist_sign.h"
