#include "pqkit/nist/slh-dsa-sha2-128s/api.h"

#include "signature/nist_sign.h"
