"""Secret-key code warns on a core whose long multiplication takes data-dependent time."""

import re

import pytest
from tests.adoption.machines import LIBRARY
from tests.adoption.support import ROOT, arm_toolchain_file, attempt, configuring, planned, run

from pqkit.catalog import Catalog

pytestmark = pytest.mark.arm_gcc

WARNING = "long multiplication takes data-dependent time"
HEADER = ROOT / "lib/src/common/secret_products.h"


def diagnostics(sources, *flags):
    includes = [f"-I{folder}" for folder in LIBRARY]
    return run("arm-none-eabi-gcc", *includes, *flags, "-fsyntax-only", *sources)


@pytest.mark.parametrize(
    ("core", "warns"),
    [("m0plus", True), ("m3", True), ("m23", True), ("m4", False), ("m33", False)],
)
def test_which_cores_warn(core, warns):
    flag = f"-mcpu=cortex-{core}"
    assert (WARNING in diagnostics([HEADER], flag)) == warns
    assert WARNING not in diagnostics([HEADER], flag, "-DPQKIT_ALLOW_VARIABLE_TIME")


def test_every_scheme_that_multiplies_secrets_has_the_warning():
    hash_based = {"slh-dsa", "lms", "xmss", "sha2", "sha3"}
    for subject in {each.scheme.name: each for each in Catalog.load().sets}.values():
        folders = [subject.components[0].folder]
        folders += [ROOT / "lib/src/x25519"] * (subject.name == "x-wing")
        texts = (path.read_text() for folder in folders for path in folder.glob("*.[ch]"))
        has_it = any(HEADER.name in text for text in texts)
        assert has_it == (subject.scheme.name not in hash_based), subject.scheme.name


@pytest.mark.parametrize("name", ["ml-dsa-44", pytest.param("falcon-512", marks=pytest.mark.long)])
def test_verify_only_leaves_out_what_would_warn(name, tmp_path):
    subject = Catalog.load().find(name)
    own = (*subject.entry.sources, *subject.entry.nist.sources)
    sources = [subject.components[0].folder / each for each in own]
    assert WARNING in diagnostics(sources, "-mcpu=cortex-m3")
    flags = [*(f"-I{folder}" for folder in LIBRARY), "-Wall", "-Wextra", "-Werror"]
    command = ["arm-none-eabi-gcc", "-mcpu=cortex-m3", "-DPQKIT_VERIFY_ONLY", *flags]
    run(*command, "-r", "-nostdlib", *sources, "-o", tmp_path / "set.o")
    symbols = run("arm-none-eabi-nm", "-g", tmp_path / "set.o")
    prefix = "pqkit_" + name.replace("-", "_")
    assert f"T {prefix}_verify\n" in symbols
    assert f"T {prefix}_crypto_sign_open\n" in symbols
    assert not re.search(
        r"keygen|keypair|secret_key|randombytes|_sign\b|_sign_(?!open|ver)", symbols
    )


@pytest.mark.long
def test_the_options_of_cmake(tmp_path):
    toolchain = arm_toolchain_file(tmp_path, 'set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m3 -O0")')
    out = tmp_path / "out"

    def warns(*options):
        run(*configuring(ROOT, out, toolchain, *options))
        return WARNING in run("cmake", "--build", out)

    assert warns("-DPQKIT_SCHEMES=ml-dsa")
    assert not warns("-DPQKIT_ALLOW_VARIABLE_TIME=ON")
    assert not warns(
        "-DPQKIT_ALLOW_VARIABLE_TIME=OFF", "-DPQKIT_VERIFY_ONLY=ON", "-DPQKIT_SCHEMES="
    )
    assert not [name for name in planned(out) if "kem" in name]
    assert "is a KEM" in attempt(*configuring(ROOT, out, "-DPQKIT_SCHEMES=ml-kem")).stdout
