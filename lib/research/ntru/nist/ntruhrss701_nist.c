#include "pqkit/nist/ntruhrss701/api.h"

#include "common/nist_kem.h"
