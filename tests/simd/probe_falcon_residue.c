/* What Falcon's secret operations leave behind. */
#include "pqkit/falcon.h"
#include "residue.h"

static uint8_t public_key[PQKIT_FALCON_1024_PUBLIC_KEY_BYTES];
static uint8_t secret_key[PQKIT_FALCON_1024_SECRET_KEY_BYTES];
static uint8_t signature[PQKIT_FALCON_1024_SIGNATURE_BYTES];
static size_t length;
static pqkit_falcon_1024_prepared_secret_key prepared;

int probe_keygen(uint8_t *out, const pqkit_rng *rng) {
    WATCH(out, pqkit_falcon_1024_keygen(public_key, secret_key, rng));
}

int probe_sign(uint8_t *out, const pqkit_rng *rng) {
    WATCH(out, pqkit_falcon_1024_sign(signature, &length, NULL, 0, secret_key, rng));
}

int probe_prepare(uint8_t *out) {
    WATCH(out, pqkit_falcon_1024_prepare_secret_key(&prepared, secret_key));
}

int probe_sign_prepared(uint8_t *out, const pqkit_rng *rng) {
    WATCH(out, pqkit_falcon_1024_sign_prepared(signature, &length, NULL, 0, &prepared, rng));
}
