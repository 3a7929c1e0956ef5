#include "pqkit/nist/slh-dsa-shake-192f/api.h"

#include "signature/nist_sign.h"
