#include "pqkit/nist/lightsaber/api.h"

#include "common/nist_kem.h"
