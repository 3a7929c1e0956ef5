#include "pqkit/nist/slh-dsa-shake-128s/api.h"

#include "signature/nist_sign.h"
