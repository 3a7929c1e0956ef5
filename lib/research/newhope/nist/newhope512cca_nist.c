#include "pqkit/nist/newhope512cca/api.h"

#include "common/nist_kem.h"
