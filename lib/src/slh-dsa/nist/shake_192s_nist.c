#include "pqkit/nist/slh-dsa-shake-192s/api.h"

#include "signature/nist_sign.h"
