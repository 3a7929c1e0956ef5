#include "pqkit/nist/ml-kem-512/api.h"

#include "common/nist_kem.h"
