/* Tests plant faults by replacing pieces of this text. tests/outside/toys.py is its model. */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "mask.h"
#include "randombytes.h"

enum { PART = 32 };

static void seal(uint8_t *ct, uint8_t *ss, const uint8_t *message, const uint8_t *pk) {
    uint8_t both[2 * PART];
    uint8_t derived[2 * PART];
    memcpy(both, message, PART);
    memcpy(both + PART, pk, PART);
    shake256(derived, sizeof derived, both, sizeof both);
    mask(ct, message, pk);
    memcpy(ct + PART, derived, PART);
    memcpy(ss, derived + PART, PART);
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, PART);
    shake256(pk, PART, sk, PART);
    memcpy(sk + PART, pk, PART);
    return 0;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    uint8_t coins[PART];
    randombytes(coins, PART);
    seal(ct, ss, coins, pk);
    return 0;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t message[PART];
    uint8_t again[2 * PART];
    mask(message, ct, sk + PART);
    seal(again, ss, message, sk + PART);
    if (memcmp(again, ct, sizeof again) != 0) {
        uint8_t rejected[3 * PART];
        memcpy(rejected, sk, PART);
        memcpy(rejected + PART, ct, sizeof again);
        shake256(ss, PART, rejected, sizeof rejected);
    }
    return 0;
}
