"""examples/key-exchange: the device in QEMU, against the host's OpenSSL."""

import os
import shutil

import pytest
from tests.docs.pages import block_of
from tests.examples.making import EXAMPLES, make_in, on_qemu


@on_qemu
@pytest.mark.openssl
def test_both_sides_agree_unless_the_ciphertext_is_damaged(tmp_path):
    openssl = os.environ.get("PQKIT_OPENSSL") or "openssl"
    command = EXAMPLES / "key-exchange", "run", f"BUILD={tmp_path}", f"OPENSSL={openssl}"
    done = make_in(*command)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith(block_of("examples/key-exchange/README.md", "text"))

    damaged = make_in(*command, "ARGS=--damage")
    assert damaged.returncode != 0
    assert "the device has another secret" in damaged.stderr

    too_old = make_in(*command, "OPENSSL=false")
    assert too_old.returncode != 0
    assert "older than 3.5" in too_old.stderr


def test_a_copy_without_its_neighbour_says_what_to_copy(tmp_path):
    done = make_in(shutil.copytree(EXAMPLES / "key-exchange", tmp_path / "alone"))
    assert done.returncode != 0
    assert "Copy the example secure-boot" in done.stderr
