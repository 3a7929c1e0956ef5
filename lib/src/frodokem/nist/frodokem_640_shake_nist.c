#include "pqkit/nist/frodokem-640-shake/api.h"

#include "common/nist_kem.h"
