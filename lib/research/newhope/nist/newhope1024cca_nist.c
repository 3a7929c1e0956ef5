#include "pqkit/nist/newhope1024cca/api.h"

#include "common/nist_kem.h"
