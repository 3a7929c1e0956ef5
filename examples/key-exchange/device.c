/* The device's side: a new ML-KEM-768 key for each exchange. README.md has the messages. */
#include <pqkit/ml_kem.h>
#include <pqkit/sha3.h>

#include "board.h"

enum { SECRET_BYTES = PQKIT_ML_KEM_SHARED_SECRET_BYTES };

/* Each use of the shared secret gets bytes of its own: SHA3-256(secret || purpose). */
enum purpose { CONFIRMATION = 1, SESSION_KEY = 2 };

static uint8_t public_key[PQKIT_ML_KEM_768_PUBLIC_KEY_BYTES];
static uint8_t secret_key[PQKIT_ML_KEM_768_SECRET_KEY_BYTES];
static uint8_t ciphertext[PQKIT_ML_KEM_768_CIPHERTEXT_BYTES];

static pqkit_status agree(uint8_t session_key[32]) {
    const pqkit_rng rng = {board_random, NULL};
    pqkit_status status = pqkit_ml_kem_768_keygen(public_key, secret_key, &rng);
    if (status != PQKIT_OK) {
        return status;
    }
    board_send(public_key, sizeof public_key);
    board_receive(ciphertext, sizeof ciphertext);

    /* A forged ciphertext is no error. It gives another secret, which the host then notices. */
    uint8_t material[SECRET_BYTES + 1];
    status = pqkit_ml_kem_768_decaps(material, ciphertext, secret_key);
    pqkit_wipe(secret_key, sizeof secret_key);
    if (status == PQKIT_OK) {
        uint8_t confirmation[32];
        material[SECRET_BYTES] = CONFIRMATION;
        pqkit_sha3_256(confirmation, material, sizeof material);
        material[SECRET_BYTES] = SESSION_KEY;
        pqkit_sha3_256(session_key, material, sizeof material);
        board_send(confirmation, sizeof confirmation);
    }
    pqkit_wipe(material, sizeof material);
    return status;
}

int main(void) {
    uint8_t session_key[32];
    board_open_link();
    const pqkit_status status = agree(session_key);
    /* A product would now give the session key to its cipher. */
    pqkit_wipe(session_key, sizeof session_key);
    return status != PQKIT_OK;
}
