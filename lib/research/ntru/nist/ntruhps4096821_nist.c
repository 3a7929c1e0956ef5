#include "pqkit/nist/ntruhps4096821/api.h"

#include "common/nist_kem.h"
