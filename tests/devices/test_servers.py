"""Servers that are absent or are something else, and wrong flags."""

import socket

import pytest

from pqkit.device.remote import packets

from .support import address_of, serving

COMMAND = ("vectors", "ml-kem-512", "--count", 1)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--device gdb", "needs --server HOST:PORT"),
        ("--server 3333", "takes HOST:PORT"),
        ("--server 127.0.0.1:70000", "takes HOST:PORT"),
        ("--device qemu --target stm32l4r5", "device qemu cannot run target stm32l4r5"),
    ],
)
def test_wrong_flags_are_named(pqkit, flags, message):
    outcome = pqkit(*COMMAND, *flags.split())
    assert outcome.code == 2
    assert message in outcome.err


def test_missing_qemu_is_named(pqkit, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    outcome = pqkit("build", "ml-kem-512", "--target", "mps2-an386", "--image", "-o", tmp_path)
    assert outcome.code == 0
    outcome = pqkit("test", "ml-kem-512", "--device", "qemu")
    assert outcome.code == 2
    assert "needs qemu-system-arm" in outcome.err


def test_closed_port_is_named(pqkit):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        outcome = pqkit(*COMMAND, "--server", address_of(unlistening))
    assert outcome.code == 2
    assert "cannot connect to the GDB server at 127.0.0.1" in outcome.err


@pytest.mark.parametrize(
    ("greeting", "message"),
    [
        (b"Debugger console\r\n> ", "gave no answer"),
        (b"-", "refused a packet as damaged"),
        (b"+$*a#8b", "sent a packet with a damaged run"),
    ],
)
def test_port_of_something_else_is_named(pqkit, monkeypatch, greeting, message):
    def babble(connection):
        while data := connection.recv(4096):
            connection.sendall(greeting if b"$" in data else b"")

    monkeypatch.setattr(packets, "REPLY_SECONDS", 1.0)
    with serving(babble) as server:
        outcome = pqkit(*COMMAND, "--server", server)
    assert outcome.code == 2
    assert message in outcome.err
    assert "Is that its port for GDB" in outcome.err
