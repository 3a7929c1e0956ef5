"""Programs that were written against a release keep working, and what it stored still opens.

Add files to stored/ with each new format. Never make one anew: users have files like it. Part-used
LMS and XMSS keys are in tests/keys/version-1.
"""

import hashlib
import subprocess
import sys
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_44
from kyber_py.ml_kem import ML_KEM_768

from pqkit import api
from pqkit.build.toolchain import host_toolchain
from pqkit.catalog import Catalog
from pqkit.jobs.masked import MaskedKem
from pqkit.jobs.setup import Setup

from . import surface

HERE = Path(__file__).parent
STORED = HERE / "stored"


def stored(suffix):
    return pytest.mark.parametrize("path", sorted(STORED.glob(f"*{suffix}")), ids=lambda p: p.stem)


def test_every_name_is_still_there_and_every_new_one_is_pinned():
    current = surface.current()
    assert sorted(surface.pinned() - current) == []
    assert sorted(current - surface.pinned()) == [], "run: python -m tests.release.surface"


def test_a_changed_prototype_is_noticed(monkeypatch):
    text = surface._preprocessed("-P")
    changed = text.replace("pqkit_wipe(void *memory, size_t", "pqkit_wipe(void *memory, int")
    monkeypatch.setattr(surface, "_preprocessed", lambda _: changed)
    assert "c void pqkit_wipe(void*, size_t)" in surface.pinned() - set(surface.c_lines())


def test_c_program(tmp_path):
    api.build("ml-kem-768", "ml-dsa-44", "lms-sha256-m32-h5-w2", output=tmp_path, target="host")
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{tmp_path / 'include'}"]
    files = [HERE / "program.c", tmp_path / "libpqkit.a", "-o", tmp_path / "program"]
    subprocess.run([*host_toolchain().link, *flags, *files], check=True, timeout=300)
    shown = subprocess.run(
        [tmp_path / "program"], capture_output=True, text=True, timeout=60
    ).stdout

    drawn = bytes(range(96))
    _, ciphertext = ML_KEM_768._encaps_internal(ML_KEM_768.key_derive(drawn[:64])[0], drawn[64:])
    signature = ML_DSA_44.sign(ML_DSA_44.key_derive(drawn[:32])[1], b"firmware", deterministic=True)
    assert shown.split() == [hashlib.sha3_256(x).hexdigest()[:16] for x in (ciphertext, signature)]


def test_script(tmp_path):
    subprocess.run([sys.executable, HERE / "script.py"], cwd=tmp_path, check=True, timeout=900)


@stored(".sig")
def test_signing_key(path, tmp_path):
    key, public, message = path.with_suffix(".key"), path.with_suffix(".pub"), STORED / "message"
    api.verify(public, message, path)
    api.sign(key, message, tmp_path / "new.sig")
    api.verify(public, message, tmp_path / "new.sig")


@stored(".ct")
def test_decapsulation_key(path, tmp_path):
    key, sent, received = path.with_suffix(".key"), tmp_path / "sent", tmp_path / "received"
    api.decaps(key, path, secret=received)
    assert received.read_bytes() == path.with_suffix(".secret").read_bytes()
    api.encaps(path.with_suffix(".pub"), tmp_path / "ct", secret=sent)
    api.decaps(key, tmp_path / "ct", secret=received)
    assert sent.read_bytes() == received.read_bytes()


@stored(".masked")
def test_masked_key(path):
    """The file holds a shared secret, its ciphertext, and the key."""
    subject, data = Catalog.load().find(path.stem), path.read_bytes()
    end = 32 + subject.sizes["ciphertext"]
    with Setup.resolve(variant="masked").open(subject) as session:
        reply, _ = MaskedKem(session).decaps_with(data[32:end], data[end:])
    assert reply.outputs == (data[:32],)


def test_result_file():
    results = api.read_results(STORED / "results.json")
    assert [each.operation for each in results] == ["keygen", "sign", "verify"]
    assert f"{results[2].cycles.mean:,}" in api.report(results)
    assert api.compare(results, results).passed
    assert api.fit(results=[STORED / "results.json"], flash="1M").fits
