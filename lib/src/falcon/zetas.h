#ifndef PQKIT_FALCON_ZETAS_H
#define PQKIT_FALCON_ZETAS_H

#include <stdint.h>

/* The NTT's factors z in bit-reversed order, each as round(z 2^32 / q). n = 512 uses half. */
extern const uint32_t pqkit_falcon_zetas[1024];

#endif
