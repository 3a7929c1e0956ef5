#include "pqkit/nist/ntruhps2048509/api.h"

#include "common/nist_kem.h"
