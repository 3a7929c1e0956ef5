"""`pqkit audit` on an outside folder: what it prints, its JSON, its exit codes, the allow file."""

import json

import pytest

API = """\
#define CRYPTO_ALGNAME "toy"
#define CRYPTO_PUBLICKEYBYTES 32
#define CRYPTO_SECRETKEYBYTES 64
#define CRYPTO_CIPHERTEXTBYTES 32
#define CRYPTO_BYTES 32
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);
"""

# It is no cryptography, but its secrets flow as a KEM's do. The public key is the XOR of the halves
# of the secret key.
TOY = """\
#include "api.h"
#include "crypto_declassify.h"
#include "randombytes.h"
#define DONE __asm__ volatile("movs r1, #0; movs r2, #0; movs r3, #0; mov r12, r3" \\
                              : : : "r1", "r2", "r3", "r12", "cc", "memory"); return 0
static volatile unsigned seven = 7;
__attribute__((noinline)) void step(void) { seven = 7; }
__attribute__((noinline)) void look_at(const volatile unsigned char *x) { if (*x == 9) { step(); } }
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, 64);
    for (int i = 0; i < 32; i++) { pk[i] = sk[i] ^ sk[32 + i]; }
    KEYPAIR
    DONE;
}
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    randombytes(ss, 32);
    for (int i = 0; i < 32; i++) { ct[i] = ss[i] ^ pk[i]; }
    ENC
    DONE;
}
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
    for (int i = 0; i < 32; i++) { ss[i] = ct[i] ^ sk[i] ^ sk[32 + i]; }
    DEC
    DONE;
}
"""
DEC_LINE = TOY.splitlines().index("    DEC") + 1
DIVISION = '__asm__ volatile("udiv r1, %0, %1" : : "r"(sk[40]), "r"(seven) : "r1");'


@pytest.fixture
def toy(tmp_path):
    def write(keypair="", enc="", dec="", allow=None):
        folder = tmp_path / "toy"
        folder.mkdir(exist_ok=True)
        (folder / "api.h").write_text(API)
        source = TOY.replace("KEYPAIR", keypair).replace("ENC", enc).replace("DEC", dec)
        (folder / "kem.c").write_text(source)
        if allow is not None:
            (folder / "audit-allow.toml").write_bytes(allow.encode())
        return folder

    return write


@pytest.fixture
def report(pqkit, tmp_path):
    def run(*arguments):
        outcome = pqkit("audit", *arguments, "--json", tmp_path / "audit.json")
        return outcome, json.loads((tmp_path / "audit.json").read_text())

    return run


def test_a_clean_folder_passes(toy, report):
    outcome, written = report(toy())
    assert outcome.ok().endswith("0 findings\n")
    assert (written["format"], written["findings"]) == (1, [])
    (result,) = written["results"]
    assert (result["passed"], result["calls"], result["left_out"]) == (True, 8, [])
    assert result["replayed_instructions"] == result["instructions"] > 0


def test_a_finding_is_reported_once_with_its_place(toy, report):
    folder = toy(dec=DIVISION)
    outcome, written = report(folder)
    (finding,) = written["findings"]
    place = {"function": "crypto_kem_dec", "file": str(folder / "kem.c"), "line": DEC_LINE}
    assert finding.items() >= {"kind": "variable-time", **place}.items()
    assert finding["instruction"].startswith("udiv r1")
    assert finding["origin"].startswith("the secret key, first read in crypto_kem_dec")
    assert (outcome.code, written["results"][0]["passed"]) == (1, False)
    assert f"{folder / 'kem.c'}:{DEC_LINE}: variable-time: crypto_kem_dec: " in outcome.out


@pytest.mark.parametrize(
    ("code", "origin"),
    [
        ({"keypair": "look_at(pk);", "enc": "look_at(pk); look_at(ct + 31);"}, None),
        ({"dec": "look_at(ct); crypto_declassify(ss, 1); look_at(ss);"}, None),
        ({"keypair": "look_at(sk);"}, "the random generator"),
        ({"enc": "look_at(ss);"}, "the random generator"),
        ({"dec": "crypto_declassify(ss, 1); look_at(ss + 1);"}, "the secret key"),
    ],
    ids=["outputs", "declassified", "secret-key", "shared-secret", "beside-declassified"],
)
def test_what_is_public(toy, report, code, origin):
    _, written = report(toy(**code), "--quick")
    origins = [each["origin"].partition(",")[0] for each in written["findings"]]
    assert origins == ([origin] if origin else [])


@pytest.mark.parametrize(
    ("entry", "accepts"),
    [
        ('function = "crypto_kem_*"', True),
        (f'file = "kem.c"\nline = {DEC_LINE}\nkind = "variable-time"', True),
        ('function = "crypto_kem_enc"', False),
        (f'file = "kem.c"\nline = {DEC_LINE + 1}', False),
        ('file = "m.c"', False),
        ('function = "crypto_kem_dec"\nkind = "branch"', False),
    ],
)
def test_an_entry_accepts_just_what_it_names(toy, report, entry, accepts):
    text = f'\ufeff[[allow]]\n{entry}\nreason = "A [red]test"\n'.replace("\n", "\r\n")
    outcome, written = report(toy(dec=DIVISION, allow=text), "--quick", "--notes")
    assert (outcome.code, len(written["findings"])) == (int(not accepts), int(not accepts))
    assert [each["reason"] for each in written["allowed"]] == ["A [red]test"] * accepts
    assert ("A [red]test" in outcome.out) == accepts
    assert ("matches nothing" in outcome.err) != accepts


@pytest.mark.parametrize(
    ("entry", "dec", "code"),
    [
        ("offset = 32\nbytes = 9", DIVISION, 0),
        ("offset = 32\nbytes = 8", DIVISION, 1),
        ('function = "look_at"\nargument = 1\nbytes = 1', "look_at(ss);", 0),
        ('function = "look_at"\nargument = 2\nbytes = 1', "look_at(ss);", 1),
    ],
)
def test_an_entry_makes_bytes_public(toy, pqkit, tmp_path, entry, dec, code):
    elsewhere = tmp_path / "elsewhere.toml"
    elsewhere.write_text(f'[[public]]\n{entry}\nreason = "A test"\n')
    assert pqkit("audit", toy(dec=dec), "--quick", "--allow", elsewhere).code == code


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[allow]]\nfunction = "f"', "reason"),
        ('[[allow]]\nfunction = "f"\nreason = " "', "reason"),
        ('[[allow]]\nreason = "Anything"', "name a function or a file"),
        ('[[allow]]\nfunction = "f"\nkind = "timing"\nreason = "r"', "variable-time"),
        ('[[allow]]\nfunctoin = "f"\nreason = "r"', "functoin"),
        ('[[public]]\nbytes = 1\nreason = "r"', "either an offset"),
        ('[[public]]\noffset = 60\nbytes = 5\nreason = "r"', "the secret key has 64"),
        ('[[public]]\nfunction = "f"\nargument = 1\nbytes = 1\nreason = "r"', "this build lacks"),
        ("[[allow", "not valid TOML"),
    ],
)
def test_a_bad_allow_file_is_refused(toy, pqkit, text, cause):
    outcome = pqkit("audit", toy(allow=text), "--quick")
    assert outcome.code == 2
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("dec", "cause"),
    [("for (;;) {}", "hang"), ("ss[0] ^= 1;", "wrong answer"), ("not C", "kem.c")],
    ids=["hang", "wrong-answer", "build"],
)
def test_an_unfinished_audit_is_no_pass(toy, report, dec, cause):
    outcome, written = report(toy(dec=dec), "--quick", "--budget", 100_000)
    assert (outcome.code, written["results"][0]["passed"]) == (1, False)
    assert "is incomplete" in outcome.err
    assert cause in written["results"][0]["failure"]


def test_lists_of_flags_give_a_result_for_each_build(report):
    outcome, written = report("sha3-256", "--variant", "speed,small", "--quick")
    assert outcome.code == 0
    assert [each["variant"] for each in written["results"]] == ["speed", "small"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ml-kem-786"], "ml-kem-768"),
        (["sha3-256", "--device", "qemu"], "sim or the native"),
        (["sha3-256", "--allow", "missing.toml"], "missing.toml"),
    ],
)
def test_wrong_usage(pqkit, arguments, cause):
    outcome = pqkit("audit", *arguments)
    assert outcome.code == 2
    assert cause in outcome.err


def test_what_is_too_costly_is_left_out_and_said_so(report):
    outcome, written = report("lms-sha256-m32-h20-w1", "--quick")
    assert written["results"][0]["left_out"] == []
    outcome, written = report("lms-sha256-m32-h20-w1")
    assert written["results"][0]["left_out"] == ["keygen"]
    assert "ok, in part" in outcome.ok()
    assert "lms-sha256-m32-h20-w1: keygen" in outcome.out
