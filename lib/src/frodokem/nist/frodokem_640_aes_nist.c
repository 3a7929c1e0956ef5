#include "pqkit/nist/frodokem-640-aes/api.h"

#include "common/nist_kem.h"
