#include "pqkit/nist/frodokem-1344-aes/api.h"

#include "common/nist_kem.h"
