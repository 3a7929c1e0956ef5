"""Each kind of file that users bring reads the same, however an editor or a system saved it."""

import json

import pytest
from tests.docs.pages import block_of

from pqkit import api
from pqkit.catalog import load_target
from pqkit.catalog.outside.recipe import read_recipe
from pqkit.errors import UsageError
from pqkit.files import read_text
from pqkit.jobs.audit import AllowFile
from pqkit.jobs.vectors.rsp import read_rsp

WAYS = {
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "pasted": lambda text: ("\n" + text.replace("\n", " \t\n\n  ")).encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
}


def public_key(path):
    api.pubkey(path, path.with_suffix(".raw"), format="raw")
    return path.with_suffix(".raw").read_bytes()


def cases(path):
    return [(case.hex("seed"), case.hex("pk")) for case in read_rsp(path, read_text(path))]


READERS = {
    "key.pem": public_key,
    "kat.rsp": cases,
    "board.toml": lambda path: load_target(str(path)),
    "audit-allow.toml": AllowFile.read,
    "results.json": api.read_results,
    "config.mk": lambda path: read_recipe(path.parent, host=False).flags,
}


def sample(path):
    if path.suffix == ".pem":
        api.keygen("ml-kem-768", path)
        return path.read_text()
    return {
        "kat.rsp": "# A set\ncount = 0\nseed = 00FF\npk = AB\n\ncount = 1\nseed = 01\npk = CD\n",
        "board.toml": block_of("docs/devices.md", "toml"),
        "audit-allow.toml": block_of("docs/audit.md", "toml"),
        "results.json": json.dumps(json.loads(block_of("docs/reports.md", "json")), indent=1),
        "config.mk": "CPPFLAGS += -DLEVEL=3\nCFLAGS += -fwrapv\n",
    }[path.name]


@pytest.mark.parametrize("name", READERS)
def test_file_reads_the_same(name, tmp_path):
    path = tmp_path / name
    path.write_text(text := sample(path))
    assert (expected := READERS[name](path))
    for way, save in WAYS.items():
        path.write_bytes(save(text))
        assert READERS[name](path) == expected, way


@pytest.mark.parametrize("name", ["board.toml", "audit-allow.toml"])
def test_no_break_space_is_named(name, tmp_path):
    path = tmp_path / name
    path.write_text(sample(path).replace("= ", "=\xa0", 1), encoding="utf-8")
    with pytest.raises(UsageError, match=r"line \d.*no-break spaces"):
        READERS[name](path)


def test_kind_of_finding_is_spelled_freely(tmp_path):
    path = tmp_path / "audit-allow.toml"
    path.write_text(sample(path).replace('"branch"', '"Variable time"'))
    assert AllowFile.read(path).allow[0].kind == "variable-time"
    path.write_text(sample(path).replace('"branch"', '"jump"'))
    with pytest.raises(UsageError, match=r"allow\.0\.kind"):
        AllowFile.read(path)
