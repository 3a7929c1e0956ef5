#include "pqkit/nist/slh-dsa-shake-256s/api.h"

#include "signature/nist_sign.h"
