#include "arithmetic/toeplitz/toeplitz.h"

/* The frames from a public function down to a block, beyond the depth of pqkit_wipe_stack. */
#ifdef __OPTIMIZE__
enum { DEEPER_BYTES = 320 };
#else
enum { DEEPER_BYTES = 2048 };
#endif

DEFINE_DEEPER_WIPE(pqkit_toeplitz_wipe_stack, DEEPER_BYTES);
