"""`pqkit test` on a folder: what fails, what is only a note, and what it is compared with."""

import pytest

KEM_CHECKS = ["wrong-key", "corrupt-ciphertext", "alignment", "rng-failure", "bad-keys"]
SIGNATURE_CHECKS = ["wrong-key", "corrupt-message", "corrupt-signature", "truncated", "in-place"]

COMPARISON = "memcmp(again, ct, sizeof again)"
TAG_COMPARISON = "memcmp(tag, sm + SALT, TAG)"

# The kind of toy, a piece of its text, the replacement, the check that must fail, and its words.
FAULTS = {
    "wrong secret": ("kem", "seal(again, ss,", "seal(again, (uint8_t[32]){0},", "round-trip", ""),
    "fixed key": ("kem", "randombytes(sk, PART)", "memset(sk, 1, PART)", "round-trip", "same"),
    "overrun": (
        "kem",
        "pk, PART);\n    return",
        "pk, PART + 1);\n    return",
        "round-trip",
        "outside",
    ),
    "differs on the target": (
        "kem",
        "randombytes(coins, PART);",
        "randombytes(coins, PART); coins[31] ^= ON_TARGET;",
        "agreement",
        "ciphertext",
    ),
    "last byte not compared": (
        "kem",
        COMPARISON,
        "memcmp(again, ct, sizeof again - 1)",
        "corrupt-ciphertext",
        "byte 63 of 64",
    ),
    "other rejection secret": (
        "kem",
        "rejected, sizeof rejected)",
        "rejected, sizeof rejected - ON_TARGET)",
        "wrong-key",
        "rejection",
    ),
    "key spoiled": (
        "kem",
        f"if ({COMPARISON}",
        f"((uint8_t *)sk)[5] ^= 1; if ({COMPARISON}",
        "conventions",
        "changed byte 5 of argument 3",
    ),
    "key ignored": (
        "signature",
        "(&state, pk, KEY)",
        "(&state, pk, 0)",
        "wrong-key",
        "another key",
    ),
    "end of message ignored": (
        "signature",
        "(&state, message, length)",
        "(&state, message, length - (length > 0))",
        "corrupt-message",
        "byte 58",
    ),
    "signature hardly compared": (
        "signature",
        TAG_COMPARISON,
        "memcmp(tag, sm + SALT, 2)",
        "corrupt-signature",
        "accepts",
    ),
    "lax on the target": (
        "signature",
        TAG_COMPARISON,
        "memcmp(tag, sm + SALT, TAG - ON_TARGET)",
        "corrupt-signature",
        "the reference does not",
    ),
    "length too long": (
        "signature",
        "*smlen = mlen +",
        "*smlen = 1 + mlen +",
        "round-trip",
        "reports",
    ),
}

NOTES = {
    "word loads": (
        "kem",
        "mask(ct, message, pk);",
        "if (ON_TARGET && (uintptr_t)ct % 4) __builtin_trap(); mask(ct, message, pk);",
        "alignment",
    ),
    "padding bit": (
        "kem",
        "    if (memcmp(again, ct,",
        "    again[63] |= ct[63] & 1;\n    if (memcmp(again, ct,",
        "corrupt-ciphertext",
    ),
    "no length check": ("signature", "smlen < SALT + TAG", "0", "truncated"),
    "not in place": (
        "signature",
        "    memmove(sm + SALT + TAG, m, mlen);",
        "    sm[0] = 0;\n    memmove(sm + SALT + TAG, m, mlen);",
        "in-place",
    ),
    "spare byte": ("signature", TAG_COMPARISON, "memcmp(tag, sm + SALT, 31)", "corrupt-signature"),
}


def test_sound_kem_has_only_the_notes_that_the_api_allows(toy, verdict, arm_cc):
    found = verdict(toy(), "--cc", arm_cc)
    assert found.checks == ["round-trip", "conventions", "agreement", *KEM_CHECKS]
    assert not found.failures
    assert set(found.notes) == {"rng-failure", "bad-keys"}
    assert "compared with its own host build" in found.out


def test_sound_signature(toy, verdict, any_cc):
    found = verdict(toy("signature"), "--cc", any_cc)
    assert {"agreement", *SIGNATURE_CHECKS} < set(found.checks)
    assert not found.failures
    assert set(found.notes) == {"rng-failure"}


def test_careful_code_gets_no_notes(toy, verdict):
    folder = toy().everywhere(r"(randombytes\(\w+, PART\));", r"if (\1) return -1;")
    folder.first_in("crypto_kem_enc", "if (pk[0] == 255 && pk[1] == 255) return -1;")
    check = "uint8_t pk[32]; shake256(pk, 32, sk, 32); if (memcmp(pk, sk + 32, 32)) return -1;"
    found = verdict(folder.first_in("crypto_kem_dec", check))
    assert not found.failures
    assert not found.notes


@pytest.mark.parametrize("fault", FAULTS)
def test_planted_fault_fails(toy, verdict, fault):
    kind, old, new, check, words = FAULTS[fault]
    assert words in verdict(toy(kind).edit(old, new).on_target(), "--only", check).failures[check]


@pytest.mark.parametrize("habit", NOTES)
def test_what_the_api_does_not_promise_is_a_note(toy, verdict, habit):
    kind, old, new, check = NOTES[habit]
    folder = toy(kind).edit(old, new).on_target()
    if habit == "padding bit":
        folder.edit("derived, PART);", "derived, PART);\n    ct[63] &= 0xFE;")
    found = verdict(folder, "--only", check)
    assert not found.failures
    assert check in found.notes


@pytest.mark.parametrize(
    ("instruction", "check", "register"),
    [("mov r11, #0", "round-trip", "r11"), ("vmov s16, r0", "conventions", "s16")],
)
def test_assembly_that_clobbers_a_register(toy, verdict, instruction, check, register):
    folder = toy().with_assembly().edit("    pop", f"    {instruction}\n    pop", "mask.S")
    assert f"did not preserve {register}" in verdict(folder, "--only", check).failures[check]


def test_fault_names_the_line(toy, verdict, arm_cc):
    folder = toy().first_in("crypto_kem_enc", "if (ON_TARGET) *(volatile int *)0x70000000 = 1;")
    line = (folder.path / "kem.c").read_text().split("0x70000000")[0].count("\n") + 1
    failure = verdict(folder, "--cc", arm_cc).failures["round-trip"]
    assert f"in crypto_kem_enc at {folder.path}/kem.c:{line}" in failure


def test_hang_meets_the_budget(toy, verdict):
    folder = toy().first_in("crypto_kem_dec", "while (ON_TARGET) {}")
    assert "hang" in verdict(folder, "--budget", 1_000_000).failures["round-trip"]


def test_compile_error_is_shown(toy, verdict):
    failures = verdict(toy().edit("mask(ct,", "mask(nonsense,")).failures
    assert "nonsense" in failures["build"]


def test_assembly_alone_has_nothing_to_compare(toy, verdict):
    found = verdict(toy().with_assembly())
    assert not found.failures
    assert "agreement" not in found.checks
    assert "nothing could be compared" in found.out
    assert "--reference" in found.err


def test_the_host_is_not_compared_with_itself(toy, verdict):
    found = verdict(toy(), "--target", "host")
    assert not found.failures
    assert "nothing could be compared" in found.out


def test_reference_catches_assembly_that_agrees_only_with_itself(toy, verdict, pqkit):
    reference, folder = toy(place="ref"), toy(place="m4").with_assembly()
    found = verdict(folder, "--reference", reference)
    assert not found.failures
    assert f"compared with {reference} on the host" in found.out

    folder.edit("eors r3, r4", "eors r3, r4\n    mvns r3, r3", "mask.S")
    assert not verdict(folder, "--only", "round-trip").failures
    assert "agreement" in verdict(folder, "--reference", reference, "--only", "agreement").failures
    for command in ("vectors", "bench", "profile"):
        outcome = pqkit(command, folder, "--reference", reference)
        assert (outcome.code, outcome.out) == (1, "")


def test_reference_of_another_generation(toy, verdict):
    reference = toy("signature", "old").of_2018()
    found = verdict(toy("signature").of_pqclean(), "--reference", reference)
    assert "agreement" in found.checks
    assert not found.failures


def test_unusable_reference(toy, pqkit):
    folder = toy()
    outcome = pqkit("test", folder, "--reference", toy("signature", "other"))
    assert outcome.code == 2
    assert "another scheme or set" in outcome.err
    outcome = pqkit("test", folder, "--reference", toy(place="m4").with_assembly())
    assert outcome.code == 1
    assert "does not work on the host" in outcome.err
