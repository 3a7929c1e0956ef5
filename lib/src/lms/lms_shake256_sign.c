#define NAME PQKIT_LMS_SHAKE256_NAME
#define HASH pqkit_stateful_shake256

#include "lms/signer_entry_points.h"
