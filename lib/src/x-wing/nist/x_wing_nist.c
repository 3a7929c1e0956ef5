#include "pqkit/nist/x-wing/api.h"

#include "common/nist_kem.h"
