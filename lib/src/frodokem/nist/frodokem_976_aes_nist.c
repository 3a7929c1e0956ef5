#include "pqkit/nist/frodokem-976-aes/api.h"

#include "common/nist_kem.h"
