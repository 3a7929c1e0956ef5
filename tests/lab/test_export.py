"""What `pqkit build` writes links into other projects, and works there."""

import hashlib
import shutil
import subprocess

import pytest
from kyber_py.ml_kem import ML_KEM_512

from pqkit.build import Program, platform_for
from pqkit.build.cache import cached_file, content_key
from pqkit.build.process import run_tool
from pqkit.build.toolchain import host_toolchain
from pqkit.catalog import Catalog, load_target
from pqkit.simulator import Machine, Region, Returned

# Returns the first word of a digest of the public key that the seed 0, 1, 2... gives.
PROJECT = """
#include <pqkit/ml_kem.h>
#include <pqkit/sha3.h>
uint32_t fingerprint(void) {
    uint8_t seed[64], pk[800], sk[1632], digest[32];
    for (int i = 0; i < 64; i++) seed[i] = (uint8_t)i;
    if (pqkit_ml_kem_512_keygen_from_seed(pk, sk, seed) != PQKIT_OK) return 0;
    pqkit_sha3_256(digest, pk, sizeof pk);
    return (uint32_t)digest[0] << 24 | digest[1] << 16 | digest[2] << 8 | digest[3];
}
"""

NIST_PROJECT = """
#include <stdio.h>
#include <pqkit/nist/ml-kem-512/api.h>
int randombytes(uint8_t *out, size_t length) {
    for (size_t i = 0; i < length; i++) out[i] = (uint8_t)i;
    return 0;
}
int main(void) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    return crypto_kem_keypair(pk, sk) != 0 || fwrite(pk, sizeof pk, 1, stdout) != 1;
}
"""


@pytest.fixture(scope="module")
def public_key():
    return ML_KEM_512.key_derive(bytes(range(64)))[0]


@pytest.mark.parametrize("float_abi", ["hard", "softfp", "soft"])
@pytest.mark.parametrize("user_cc", [pytest.param("gcc", marks=pytest.mark.arm_gcc), "clang"])
def test_archive_runs_in_a_project_of_either_compiler(
    pqkit, tmp_path, public_key, arm_cc, user_cc, float_abi
):
    """The project defines no randombytes, so this also shows that the NIST adapter stays out."""
    folder = tmp_path / "third party"
    pqkit("build", "ml-kem-512", "-o", folder, "--cc", arm_cc, "--float-abi", float_abi).ok()
    (tmp_path / "project.c").write_text(PROJECT)
    target = load_target("stm32f407", float_abi)
    user = platform_for(target, user_cc)
    compiled = user.compiler(["-O1"], [folder / "include"]).objects([tmp_path / "project.c"])
    archive = cached_file(
        content_key(folder / "libpqkit.a"),
        "libpqkit.a",
        lambda path: shutil.copyfile(folder / "libpqkit.a", path),
    )
    code = Catalog.load().find("ml-kem-512").implementation("speed", target.architecture)
    program = Program(user.link_alone(code, [*compiled, archive], ["fingerprint"]))

    ram = target.ram[0]
    regions = [
        Region("flash", target.flash.base, target.flash.size, writable=False),
        Region("ram", ram.base, ram.size, writable=True),
    ]
    machine = Machine(regions, fpu=float_abi != "soft")
    for address, data in program.segments():
        machine.write(address, data)
    machine.enable_fpu()
    machine.set_register("sp", ram.end)
    expected = int.from_bytes(hashlib.sha3_256(public_key).digest()[:4], "big")
    assert machine.call(program.symbols["fingerprint"] | 1) == Returned(expected)


@pytest.mark.arm_gcc
def test_archive_links_against_newlib_without_a_warning(pqkit, tmp_path, arm_cc):
    pqkit("build", "ml-kem", "sha3", "-o", tmp_path, "--cc", arm_cc).ok()
    (tmp_path / "main.c").write_text(PROJECT + "int main(void) { return (int)fingerprint(); }\n")
    core = ["-mcpu=cortex-m4", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard"]
    inputs = [f"-I{tmp_path / 'include'}", tmp_path / "main.c", f"-L{tmp_path}", "-lpqkit"]
    options = ["--specs=nano.specs", "-nostartfiles", "-Wl,--entry=main,--gc-sections"]
    command = ["arm-none-eabi-gcc", *core, *options, *inputs, "-o", tmp_path / "a.elf"]
    assert run_tool(command, "linking") == ""
    symbols = Program(tmp_path / "a.elf").symbols
    assert "pqkit_ml_kem_512_keygen_from_seed" in symbols
    assert not [name for name in symbols if "768" in name or "decaps" in name]


def test_host_archive_serves_the_nist_api(pqkit, tmp_path, public_key):
    pqkit("build", "ml-kem", "-o", tmp_path, "--target", "host").ok()
    (tmp_path / "main.c").write_text(NIST_PROJECT)
    inputs = [f"-I{tmp_path / 'include'}", tmp_path / "main.c", tmp_path / "libpqkit.a"]
    run_tool([*host_toolchain().link, "-O2", *inputs, "-o", tmp_path / "main"], "linking")
    ran = subprocess.run([tmp_path / "main"], capture_output=True, check=True, timeout=60)
    assert ran.stdout == public_key
