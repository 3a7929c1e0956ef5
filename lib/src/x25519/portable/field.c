#ifdef __SIZEOF_INT128__
#include "x25519/portable/limbs_51.h"
#else
#include "x25519/portable/limbs_32.h"
#endif

#include "x25519/ladder_step.h"
