#include "pqkit/nist/sikep751/api.h"

#include "common/nist_kem.h"
