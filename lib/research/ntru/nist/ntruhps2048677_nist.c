#include "pqkit/nist/ntruhps2048677/api.h"

#include "common/nist_kem.h"
