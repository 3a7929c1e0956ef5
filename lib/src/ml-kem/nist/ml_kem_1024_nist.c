#include "pqkit/nist/ml-kem-1024/api.h"

#include "common/nist_kem.h"
