#include "pqkit/nist/frodokem-1344-shake/api.h"

#include "common/nist_kem.h"
