"""vectors, bench, profile and build on a folder."""

import json
import subprocess

import pytest
from tests.outside.toys import FOLDERS, expected_rsp, shake256

from pqkit.build.process import run_tool
from pqkit.build.toolchain import host_toolchain

PROJECT = """
#include <stdio.h>
#include <string.h>
#include "api.h"
#include "randombytes.h"
int randombytes(uint8_t *out, size_t length) {
    memset(out, 7, length);
    return 0;
}
int main(void) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    return crypto_kem_keypair(pk, sk) != 0 || fwrite(pk, sizeof pk, 1, stdout) != 1;
}
"""


@pytest.fixture
def records(pqkit, tmp_path):
    def run(*arguments):
        pqkit(*arguments, "--runs", 2, "--json", tmp_path / "out.json").ok()
        results = json.loads((tmp_path / "out.json").read_text())["results"]
        return {each["operation"]: each for each in results}

    return run


@pytest.mark.parametrize(("kind", "field"), [("kem", "ss"), ("signature", "sm")])
def test_vectors_are_replayed(toy, pqkit, tmp_path, kind, field):
    folder, path, text = toy(kind), tmp_path / "kat.rsp", expected_rsp(kind, 3)
    path.write_text(text)
    assert "3 passed, 0 failed" in pqkit("vectors", folder, "--check", path).ok()

    digit = text.rindex(f"{field} = ") + len(f"{field} = ")
    path.write_text(text[:digit] + "01"[text[digit] == "0"] + text[digit + 1 :])
    outcome = pqkit("vectors", folder, "--check", path)
    assert outcome.code == 1
    assert "2 passed, 1 failed" in outcome.out


def test_bench_finds_planted_costs(toy, records):
    place = "crypto_kem/toy/m4"
    plain = records("bench", toy(place=f"plain/{place}"))
    code = """
    uint8_t stack[5000];
    static uint8_t data[3000];
    static const uint8_t table[7000] = {1};
    void *heap = __builtin_malloc(2000);
    __asm__ volatile("" : : "r"(stack), "r"(data), "r"(table), "r"(heap));
    #ifdef __thumb__
    __asm__ volatile("mov ip, #1000; .align 2; 1: nop.w; subs ip, #1; bne 1b" : : : "ip", "cc");
    #endif
    __builtin_free(heap);
    """
    costly = records("bench", toy(place=f"costly/{place}").first_in("crypto_kem_enc", code))
    assert list(plain) == ["keygen", "encaps", "decaps"]
    before, after = plain["encaps"], costly["encaps"]
    assert (before["scheme"], before["variant"], before["opt"]) == ("toy", "m4", "3")
    assert 0.8 < before["hash_share"] < 1
    for part, planted in (("stack", 5000), ("static", 3000), ("workspace", 2000)):
        assert after["ram"][part] - before["ram"][part] == pytest.approx(planted, abs=100)
    assert after["cycles"]["mean"] - before["cycles"]["mean"] == pytest.approx(4000, abs=300)
    assert after["flash"] - before["flash"] == pytest.approx(7000, abs=600)
    assert costly["keygen"]["ram"] == plain["keygen"]["ram"]


def test_bench_of_a_signature_follows_the_message_size(toy, records):
    folder = toy("signature")
    short, long = records("bench", folder), records("bench", folder, "--message-size", 1000)
    assert list(short) == ["keygen", "sign", "verify"]
    assert long["verify"]["cycles"]["mean"] > 5 * short["verify"]["cycles"]["mean"]
    assert long["keygen"]["cycles"] == short["keygen"]["cycles"]


def test_profile_names_assembly_that_declares_no_type(toy, records, arm_cc):
    found = records("profile", toy().with_assembly(), "--cc", arm_cc)["decaps"]
    functions = {each["function"]: each for each in found["functions"]}
    assert functions["mask"]["calls"] == 2
    assert "(no symbol)" not in functions
    assert any(
        line["function"] == "mask" and line["file"].endswith("mask.S") for line in found["lines"]
    )


def test_common_builds_as_pqm4_does(toy, records):
    """There the compiler inlines no memcpy. A Makefile of 2018 has its own flags."""

    def calls_of_memcpy(folder):
        found = records("profile", folder, "--common", FOLDERS / "support")["encaps"]
        return sum(each["calls"] for each in found["functions"] if each["function"] == "memcpy")

    assert calls_of_memcpy(toy(place="new")) == 5
    assert calls_of_memcpy(toy(place="old").of_2018()) < 3


def test_built_archive_links_into_a_project(toy, pqkit, tmp_path):
    out, source, program = tmp_path / "out", tmp_path / "project.c", tmp_path / "project"
    pqkit("build", toy(), "-o", out, "--target", "host").ok()
    source.write_text(PROJECT)
    command = [*host_toolchain().link, f"-I{out / 'include'}", source, out / "libpqkit.a"]
    run_tool([*command, "-o", program], "linking")
    printed = subprocess.run([program], capture_output=True, check=True, timeout=30).stdout
    assert printed == shake256(b"\7" * 32, 32)


def test_built_archive_for_the_target_holds_the_scheme_and_not_the_lab(toy, pqkit, tmp_path):
    pqkit("build", toy().with_assembly(), "-o", tmp_path / "out").ok()
    archive = (tmp_path / "out" / "libpqkit.a").read_bytes()
    assert all(name in archive for name in (b"crypto_kem_dec\0", b"toy-mask.o", b"shake256\0"))
    assert b"pqkit_nist_keygen" not in archive
    assert b"pqkit_mailbox" not in archive
