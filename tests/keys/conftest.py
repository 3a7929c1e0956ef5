"""Each test works in a folder of its own, with a file `message` in it."""

import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("message").write_bytes(b"firmware\r\n\0\xff" * 100)
    previous = os.umask(0o022)
    yield
    os.umask(previous)


@pytest.fixture
def pair(pqkit):
    """Writes a private key to `key`, and its public key to `key.pub`."""

    def make(scheme, *flags, key="key"):
        pqkit("keygen", scheme, "-o", key, *flags).ok()
        pqkit("pubkey", key, "-o", f"{key}.pub").ok()

    return make


@pytest.fixture
def refused(pqkit):
    """Runs a command that must fail with this code and message, and must change no file."""

    def contents():
        return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}

    def run(command, message, code=2):
        before = contents()
        outcome = pqkit(*(command.split() if isinstance(command, str) else command))
        assert (outcome.code, outcome.out) == (code, ""), outcome.err
        assert message in outcome.err
        assert contents() == before

    return run
