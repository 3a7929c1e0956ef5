#include "pqkit/nist/sikep503/api.h"

#include "common/nist_kem.h"
