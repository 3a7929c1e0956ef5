#ifndef MASK_H
#define MASK_H

#include <stdint.h>

/* The XOR of two strings of 32 bytes. */
void mask(uint8_t *out, const uint8_t *in, const uint8_t *pad);

#endif
