#include "pqkit/nist/frodokem-976-shake/api.h"

#include "common/nist_kem.h"
