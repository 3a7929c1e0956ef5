#include "pqkit/nist/slh-dsa-shake-256f/api.h"

#include "signature/nist_sign.h"
