#include "pqkit/nist/saber/api.h"

#include "common/nist_kem.h"
