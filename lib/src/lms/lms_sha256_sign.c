#define NAME PQKIT_LMS_SHA256_NAME
#define HASH pqkit_stateful_sha256

#include "lms/signer_entry_points.h"
