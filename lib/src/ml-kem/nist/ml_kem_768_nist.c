#include "pqkit/nist/ml-kem-768/api.h"

#include "common/nist_kem.h"
