#include "pqkit/nist/sikep610/api.h"

#include "common/nist_kem.h"
