#include <string.h>

#include "../../lib/research/newhope/pke.h"

void probe_decrypt(uint8_t *message, const uint8_t *ciphertext, const uint8_t *s, size_t n) {
    const newhope_params small = {512, 9, pqkit_newhope_reversed_512, pqkit_newhope_order_512};
    const newhope_params large = {1024, 10, pqkit_newhope_reversed_1024,
                                  pqkit_newhope_reversed_1024};
    int16_t secret[1024];
    scratch work;
    work.secret = secret;
    pqkit_newhope_pke_decrypt(&work, ciphertext, s, n == 512 ? &small : &large);
    memcpy(message, work.message, SEED_BYTES);
}
