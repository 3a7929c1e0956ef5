"""The framing of GDB's remote serial protocol: checksums, acknowledgements and encodings."""

import re
import socket
import time
from collections import deque
from contextlib import suppress

from pqkit.errors import DeviceError

REPLY_SECONDS = 10.0

_ATTEMPTS = 4
_LONGEST_PACKET = 1 << 20
_INTERRUPT = b"\x03"
_ESCAPE_MASK = 0x20
_REPEAT_BIAS = 29
_TOKEN = re.compile(rb"[-+]|[$%](?:([^#]*)#(..))?", re.DOTALL)


class LinkError(DeviceError):
    """The connection is lost or out of step, and of no further use."""


def escaped(data: bytes) -> bytes:
    return re.sub(rb"[#$*}]", lambda found: bytes((ord("}"), found[0][0] ^ _ESCAPE_MASK)), data)


def decoded(body: bytes) -> bytes:
    """Expands runs, then escapes. A run repeats the byte before it as that was sent."""
    plain, position = bytearray(), 0
    while (star := body.find(b"*", position)) >= 0:
        plain += body[position:star]
        if not plain or star + 1 == len(body) or body[star + 1] < _REPEAT_BIAS:
            raise ValueError("a damaged run")
        plain += plain[-1:] * (body[star + 1] - _REPEAT_BIAS)
        position = star + 2
    plain += body[position:]
    return re.sub(rb"(?s)}(.)", lambda found: bytes((found[1][0] ^ _ESCAPE_MASK,)), bytes(plain))


def _checksum(body: bytes) -> bytes:
    return b"%02x" % (sum(body) % 256)


class Link:
    """Packets over a connected socket. `peer` names the other end in messages."""

    def __init__(self, connection: socket.socket, peer: str):
        self.peer = peer
        self.acknowledging = True
        self.failure: str | None = None
        """Why the link was given up, once it has been."""
        self._socket = connection
        self._unread = b""
        self._packets: deque[bytes] = deque()
        self._verdict: bytes | None = None
        self._damaged = 0
        # Some servers wait for this, because GDB opens with it.
        self._write(b"+")

    def send(self, body: bytes, seconds: float | None = None) -> None:
        """Binary data in `body` must be escaped already."""
        seconds = seconds or REPLY_SECONDS
        deadline = time.monotonic() + seconds
        for _ in range(_ATTEMPTS):
            self._verdict = None
            self._write(b"$" + body + b"#" + _checksum(body))
            while self.acknowledging and self._verdict is None:
                if not self._read(deadline):
                    raise self.silence(seconds)
            if self._verdict != b"-":
                return
        raise self.fail(f"refused a packet as damaged {_ATTEMPTS} times")

    def receive(self, deadline: float) -> bytes | None:
        """The next packet, or None once `time.monotonic` has passed the deadline."""
        while not self._packets:
            if not self._read(deadline):
                return None
        return self._packets.popleft()

    def interrupt(self) -> None:
        self._write(_INTERRUPT)

    def silence(self, seconds: float) -> LinkError:
        return self.fail(f"gave no answer in {seconds:g} seconds")

    def fail(self, what: str) -> LinkError:
        """Gives the link up, and returns the error to raise."""
        self.failure = self.failure or f"{self.peer} {what}"
        # Shutting down first wakes any other thread that is waiting for a packet.
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        return LinkError(self.failure)

    def close(self) -> None:
        self.fail("was disconnected")

    def _write(self, data: bytes) -> None:
        try:
            self._socket.settimeout(REPLY_SECONDS)
            self._socket.sendall(data)
        except OSError as error:
            raise self._lost(error) from None

    def _lost(self, error: OSError | None = None) -> LinkError:
        reason = f" ({error.strerror or error})" if error else ""
        return self.fail(f"closed the connection{reason}")

    def _read(self, deadline: float) -> bool:
        """Takes in whatever arrives next. False if nothing does in time."""
        seconds = deadline - time.monotonic()
        if seconds <= 0:
            return False
        try:
            self._socket.settimeout(seconds)
            data = self._socket.recv(1 << 16)
        except TimeoutError:
            return False
        except OSError as error:
            raise self._lost(error) from None
        if not data:
            raise self._lost()
        data, self._unread = self._unread + data, b""
        for token in _TOKEN.finditer(data):
            if token[0] in (b"+", b"-"):
                self._verdict = token[0]
            elif token[2] is None:
                self._unread = data[token.start() :]
                break
            elif token[0].startswith(b"$"):  # the others are notifications, which we never ask for
                self._accept(token[1], token[2])
        if len(self._unread) > _LONGEST_PACKET:
            raise self.fail("sent a packet with no end")
        return True

    def _accept(self, body: bytes, checksum: bytes) -> None:
        if self.acknowledging:
            intact = checksum.lower() == _checksum(body)
            self._write(b"+" if intact else b"-")
            self._damaged = 0 if intact else self._damaged + 1
            if self._damaged >= _ATTEMPTS:
                raise self.fail(f"sent {_ATTEMPTS} packets in a row with a wrong checksum")
            if not intact:
                return
        # With no acknowledgements, a server need not compute checksums, and TCP has its own.
        try:
            self._packets.append(decoded(body))
        except ValueError as error:
            raise self.fail(f"sent a packet with {error}") from None
