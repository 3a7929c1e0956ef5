"""The manifest in docs/adding-a-scheme.md, with the functions that it lists, is a whole scheme."""

import re
import shutil

import pytest
from tests.outside.toys import FOLDERS, expected_rsp

from pqkit.paths import source_root

# The toy KEM under the library's API. Its randombytes hands out the operation's seed.
SOURCE = """
#include "common/secret.h"
#include "pqkit/my_kem.h"
#include "pqkit/sha3.h"
static const uint8_t *given;
#define randombytes(out, length) memcpy(out, given, length)
#define shake256 pqkit_shake256
%s
#define SET(function) pqkit_my_kem_1_##function
static int refuse(uint8_t *first, size_t first_length, uint8_t *second, size_t second_length) {
    pqkit_wipe(first, first_length);
    pqkit_wipe(second, second_length);
    return PQKIT_ERROR_RNG;
}
int SET(keygen_from_seed)(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    return (given = seed) ? crypto_kem_keypair(pk, sk) : refuse(pk, 32, sk, 64);
}
int SET(keygen)(uint8_t *pk, uint8_t *sk, const pqkit_rng *rng) {
    uint8_t seed[32];
    return SET(keygen_from_seed)(pk, sk, pqkit_draw(seed, sizeof seed, rng));
}
int SET(encaps_from_seed)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *seed) {
    return (given = seed) ? crypto_kem_enc(ct, ss, pk) : refuse(ct, 64, ss, 32);
}
int SET(encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const pqkit_rng *rng) {
    uint8_t seed[32];
    return SET(encaps_from_seed)(ct, ss, pk, pqkit_draw(seed, sizeof seed, rng));
}
int SET(decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return crypto_kem_dec(ss, ct, sk);
}
int SET(check_public_key)(const uint8_t *pk) { return pk == NULL; }
int SET(check_secret_key)(const uint8_t *sk) { return sk == NULL; }
"""


@pytest.mark.long
def test_documented_steps(pqkit, tmp_path, monkeypatch):
    page = (source_root() / "docs" / "adding-a-scheme.md").read_text()
    root = shutil.copytree(source_root() / "lib", tmp_path / "lib")
    scheme = root / "src" / "my-kem"
    scheme.mkdir()
    (scheme / "scheme.json").write_text(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    (root / "include" / "pqkit" / "my_kem.h").write_text('#include "common.h"\n')
    toy = "".join((FOLDERS / "kem" / name).read_text() for name in ("mask.c", "kem.c"))
    (scheme / "my_kem_1.c").write_text(SOURCE % re.sub(r'#include ".*"', "", toy))
    monkeypatch.setenv("PQKIT_LIBRARY", str(root))
    (tmp_path / "kat.rsp").write_text(expected_rsp("kem", 2))

    assert "my-kem-1" in pqkit("list").ok()
    assert "0 failed" in pqkit("test", "my-kem").ok()
    assert "2 passed" in pqkit("vectors", "my-kem-1", "--check", tmp_path / "kat.rsp").ok()
    assert "decaps" in pqkit("bench", "my-kem", "--runs", 1).ok()
