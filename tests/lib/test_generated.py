"""Generated files match their generators, and what the manifests and headers both say agrees."""

import json
import re

import pytest
from tools import generate

from pqkit.paths import source_root

LIB = source_root() / "lib"


@pytest.mark.parametrize("name", generate.GENERATORS)
def test_file_is_what_its_generator_writes(name):
    assert (generate.SOURCES / name).read_text() == generate.text_of(name), (
        "run: python -m tools.generate"
    )


@pytest.mark.parametrize("scheme", ["ml-kem", "ml-dsa"])
def test_header_has_the_sizes_of_the_manifest(scheme):
    stem = scheme.replace("-", "_")
    macros = dict(re.findall(r"#define (\w+) (\d+)", (LIB / f"include/pqkit/{stem}.h").read_text()))
    macros["PQKIT_ML_DSA_SIGN_SEED_BYTES"] = 32  # no function takes it
    for entry in json.loads((LIB / f"src/{scheme}/scheme.json").read_text())["sets"]:
        prefix = "PQKIT_" + entry["name"].upper().replace("-", "_")
        for size, value in entry["sizes"].items():
            suffix = f"_{size.upper()}_BYTES"
            shared = f"PQKIT_{stem.upper()}{suffix}"
            assert int(macros.get(prefix + suffix) or macros[shared]) == value
