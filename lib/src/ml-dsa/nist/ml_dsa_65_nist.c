#include "pqkit/nist/ml-dsa-65/api.h"

#include "signature/nist_sign.h"
