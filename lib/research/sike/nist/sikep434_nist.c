#include "pqkit/nist/sikep434/api.h"

#include "common/nist_kem.h"
