#include "pqkit/nist/ml-dsa-87/api.h"

#include "signature/nist_sign.h"
