#include "pqkit/nist/slh-dsa-shake-128f/api.h"

#include "signature/nist_sign.h"
