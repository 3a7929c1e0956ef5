/* What ML-KEM-768 leaves behind, and the pool of sponges on its own. */
#include <string.h>

#include "lattice/pool.h"
#include "pqkit/ml_kem.h"
#include "residue.h"

int probe_keygen(uint8_t *left, uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed) {
    WATCH(left, pqkit_ml_kem_768_keygen_from_seed(public_key, secret_key, seed));
}

int probe_encaps(uint8_t *left, uint8_t *ciphertext, uint8_t *shared, const uint8_t *public_key,
                 const uint8_t *seed) {
    WATCH(left, pqkit_ml_kem_768_encaps_from_seed(ciphertext, shared, public_key, seed));
}

int probe_decaps(uint8_t *left, uint8_t *shared, const uint8_t *ciphertext, const uint8_t *key) {
    WATCH(left, pqkit_ml_kem_768_decaps(shared, ciphertext, key));
}

int probe_prepare(uint8_t *left, pqkit_ml_kem_768_prepared_secret_key *out, const uint8_t *key) {
    WATCH(left, pqkit_ml_kem_768_prepare_secret_key(out, key));
}

/* Reads as many blocks as the first byte of `out` says, and keeps the start of the last. */
static size_t read_last(void *out, size_t count, const uint8_t block[POOL_BLOCK_BYTES]) {
    if (++count < *(uint8_t *)out) {
        return count;
    }
    memcpy(out, block, 32);
    return READ_ENOUGH;
}

/* SHAKE256 of `in` in two pieces, with XOFs of 1 to `xofs` blocks around it. 32 bytes of each. */
void probe_pool(uint8_t (*out)[32], const uint8_t *in, size_t split, size_t length, size_t xofs) {
    const xof_family family = {in, 32, 2, SHAKE128_RATE, read_last};
    sponge_pool pool;
    pqkit_sponge sponge;
    pqkit_pool_init(&pool);
    pqkit_sponge_init(&sponge, SHAKE256_RATE, SHAKE_SUFFIX);
    for (size_t i = 1; i <= xofs; i++) {
        out[i][0] = (uint8_t)i;
        pqkit_pool_sample(&pool, out[i], &family, i, i);
        if (i == 1) {
            pqkit_pool_absorb(&pool, &sponge, in, split, false);
        }
    }
    pqkit_pool_absorb(&pool, &sponge, in + split, length - split, true);
    pqkit_pool_finish(&pool, LAST_STAGE);
    pqkit_sponge_squeeze(out[0], 32, &sponge);
}
