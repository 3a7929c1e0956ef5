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


def test_header_has_the_sizes_of_the_manifest():
    macros = dict(re.findall(r"#define (\w+) (\d+)", (LIB / "include/pqkit/ml_kem.h").read_text()))
    for entry in json.loads((LIB / "src/ml-kem/scheme.json").read_text())["sets"]:
        prefix = "PQKIT_" + entry["name"].upper().replace("-", "_")
        for size, value in entry["sizes"].items():
            suffix = f"_{size.upper()}_BYTES"
            assert int(macros.get(prefix + suffix) or macros["PQKIT_ML_KEM" + suffix]) == value
