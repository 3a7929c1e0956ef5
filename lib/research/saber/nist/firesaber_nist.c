#include "pqkit/nist/firesaber/api.h"

#include "common/nist_kem.h"
