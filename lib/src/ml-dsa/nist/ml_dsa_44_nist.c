#include "pqkit/nist/ml-dsa-44/api.h"

#include "signature/nist_sign.h"
