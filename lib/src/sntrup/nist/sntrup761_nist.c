#include "pqkit/nist/sntrup761/api.h"

#include "common/nist_kem.h"
