"""The requests that GDB would make of a server: memory, registers, running and resetting.

It keeps to the packets that every server must know, and asks before it uses any other.
"""

import re
import time
from collections.abc import Iterator, Sequence

from pqkit.device.remote import descriptions, packets
from pqkit.device.remote.descriptions import CLASSIC_REGISTERS, FlashRegion, Register
from pqkit.device.remote.packets import Link
from pqkit.errors import DeviceError

# GDB's own assumption, for a server that states none.
_USUAL_PACKET_BYTES = 400
# The longest header, that of vFlashWrite, with the frame around it.
_OVERHEAD_BYTES = 32
# Some servers offer larger packets than their probe moves in one transfer.
_LARGEST_TRANSFER = 4096
_LONGEST_DOCUMENT = 1 << 20
_RESET_SECONDS = 30

_ERROR = re.compile(rb"E([0-9A-Fa-f]{2}|\..*)", re.DOTALL)
_STOP = re.compile(rb"[ST][0-9A-Fa-f]{2}")
_OUTPUT = re.compile(rb"O(?:[0-9A-Fa-f]{2})*")
_HEX = re.compile(rb"(?:[0-9A-Fa-f]{2})+")
_NOT_UNDERSTOOD = re.compile(r"unknown|unrecogni|invalid|not supported|expected|error|fail", re.I)


class Refusal(DeviceError):
    """The server answered with an error, or does not know the request. The link is still good."""


class Client:
    """One halted Cortex-M core. Each method leaves it halted, except `resume`."""

    def __init__(self, link: Link):
        self.link = link
        self.running = False
        reply = self.ask(b"qSupported:hwbreak+;xmlRegisters=arm")
        self._features = set(reply.split(b";"))
        stated = re.search(rb"PacketSize=(?:0x)?([0-9A-Fa-f]+)", reply)
        self._room = (int(stated[1], 16) if stated else _USUAL_PACKET_BYTES) - _OVERHEAD_BYTES
        # In hexadecimal or escaped, a byte takes up to two. Whole words suit probes and registers.
        self._transfer = max(4, min(self._room // 8 * 4, _LARGEST_TRANSFER))
        if b"QStartNoAckMode+" in self._features and self.ask(b"QStartNoAckMode") == b"OK":
            link.acknowledging = False
        self.is_qemu = self.ask(b"qqemu.sstepbits").startswith(b"ENABLE=")
        self._registers = self._describe_registers()
        link.send(b"?")
        if not self.wait(packets.REPLY_SECONDS):
            self.halt()

    def ask(self, request: bytes, seconds: float | None = None) -> bytes:
        return self._exchange(request, seconds)[0]

    def order(self, request: bytes, purpose: str, seconds: float | None = None) -> None:
        """Makes a request whose only good answer is OK. `purpose` follows "could not"."""
        reply = self.ask(request, seconds)
        if reply != b"OK":
            raise self._refusal(reply, purpose)

    def pieces(self, address: int, data: bytes) -> Iterator[tuple[int, bytes]]:
        """Each fits one packet."""
        for offset in range(0, len(data), self._transfer):
            yield address + offset, data[offset : offset + self._transfer]

    def read(self, address: int, length: int) -> bytes:
        data = bytearray()
        # A server may return less than was asked for.
        while wanted := min(length - len(data), self._transfer):
            position = address + len(data)
            reply = self.ask(b"m%x,%x" % (position, wanted))
            if not _HEX.fullmatch(reply) or len(reply) > 2 * wanted:
                raise self._refusal(reply, f"read memory at {position:#010x}")
            data += bytes.fromhex(reply.decode())
        return bytes(data)

    def read_word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def write(self, address: int, data: bytes, seconds: float | None = None) -> None:
        for position, piece in self.pieces(address, data):
            request = b"M%x,%x:%s" % (position, len(piece), piece.hex().encode())
            self.order(request, f"write memory at {position:#010x}", seconds)

    def registers(self, *names: str) -> list[int]:
        """Any of sp, lr, pc and xpsr."""
        everything = self.ask(b"g")
        values = []
        for name in names:
            register = self._registers[name]
            digits = everything[_digits_of(register)]
            if len(digits) < 8 or not _HEX.fullmatch(digits):
                digits = self.ask(b"p%x" % register.number)
            if len(digits) != 8 or not _HEX.fullmatch(digits):
                raise self._refusal(digits, f"read the register {name}")
            values.append(int.from_bytes(bytes.fromhex(digits.decode()), "little"))
        return values

    def set_register(self, name: str, value: int) -> None:
        register, digits = self._registers[name], value.to_bytes(4, "little").hex().encode()
        reply = self.ask(b"P%x=%s" % (register.number, digits))
        if not reply:
            everything = bytearray(self.ask(b"g").replace(b"x", b"0"))
            if len(everything) >= _digits_of(register).stop:
                everything[_digits_of(register)] = digits
                reply = self.ask(b"G" + everything)
        if reply != b"OK":
            raise self._refusal(reply, f"write the register {name}")

    def trap(self, alternatives: Sequence[bytes]) -> bytes | None:
        """Sets the first breakpoint or watchpoint that the server takes, and returns it."""
        return next((each for each in alternatives if self.ask(b"Z" + each) == b"OK"), None)

    def remove_trap(self, trap: bytes) -> None:
        self.ask(b"z" + trap)

    def resume(self) -> None:
        self.running = True
        self.link.send(b"c")

    def wait(self, seconds: float) -> bytes | None:
        """The server's report of a stop, or None if there is none in time."""
        deadline = time.monotonic() + seconds
        while (reply := self.link.receive(deadline)) is not None:
            if _STOP.match(reply):
                self.running = False
                return reply
            if reply.startswith((b"W", b"X")):
                raise self.link.fail("has lost its target, and closed the connection")
            if not _OUTPUT.fullmatch(reply):
                raise self.link.fail(f"could not run its target: it answered {_shown(reply)}")
        return None

    def halt(self) -> bytes:
        self.link.interrupt()
        report = self.wait(packets.REPLY_SECONDS)
        if report is None:
            raise self.link.fail(f"could not halt its target in {packets.REPLY_SECONDS:g} seconds")
        return report

    def reset(self) -> None:
        """Resets the chip and keeps it halted, if the server can. The protocol has no one way."""
        # OpenOCD, pyOCD and st-util know the longer form. J-Link halts after the shorter.
        for command in ["system_reset"] if self.is_qemu else ["reset halt", "reset"]:
            request = b"qRcmd," + command.encode().hex().encode()
            reply, output = self._exchange(request, _RESET_SECONDS)
            if _HEX.fullmatch(reply):
                output += bytes.fromhex(reply.decode())
            understood = not _NOT_UNDERSTOOD.search(output.decode(errors="replace"))
            if reply == b"OK" or (_HEX.fullmatch(reply) and understood):
                return

    def flash_regions(self) -> list[FlashRegion]:
        """Where memory needs the flash packets. Elsewhere plain writes do."""
        if b"qXfer:memory-map:read+" not in self._features:
            return []
        try:
            return descriptions.flash_regions(self._document("memory-map", ""))
        except Refusal:
            return []  # OpenOCD offers a map even when it knows of no flash
        except ValueError as error:
            raise DeviceError(f"{self.link.peer} sent a damaged memory map: {error}") from None

    def _describe_registers(self) -> dict[str, Register]:
        if b"qXfer:features:read+" not in self._features:
            return CLASSIC_REGISTERS
        try:
            found = descriptions.registers(lambda name: self._document("features", name))
        except Refusal:
            return CLASSIC_REGISTERS
        except ValueError as error:
            raise self.link.fail(f"sent a damaged description of its target: {error}") from None
        if found and not CLASSIC_REGISTERS.keys() <= found.keys():
            missing = ", ".join(name for name in CLASSIC_REGISTERS if name not in found)
            raise self.link.fail(f"does not serve a Cortex-M: its target has no {missing}")
        return found or CLASSIC_REGISTERS

    def _document(self, kind: str, name: str) -> bytes:
        text = b""
        while len(text) < _LONGEST_DOCUMENT:
            # As much as possible at once: st-util starts every part from the beginning.
            part = f"{len(text):x},{max(self._room, self._transfer):x}"
            reply = self.ask(f"qXfer:{kind}:read:{name}:{part}".encode())
            if not reply.startswith((b"m", b"l")):
                raise self._refusal(reply, f"send its {kind}")
            text += reply[1:]
            if reply.startswith(b"l") or len(reply) == 1:
                return text
        raise ValueError("it has no end")

    def _exchange(self, request: bytes, seconds: float | None) -> tuple[bytes, bytes]:
        """The reply, and what the server printed before it."""
        seconds = seconds or packets.REPLY_SECONDS
        deadline, output = time.monotonic() + seconds, b""
        try:
            self.link.send(request, seconds)
            while (reply := self.link.receive(deadline)) is not None:
                if _OUTPUT.fullmatch(reply):
                    output += bytes.fromhex(reply[1:].decode())
                # A server may report a stop unasked: on connection, or after a late interrupt.
                elif not _STOP.match(reply):
                    return reply, output
        except KeyboardInterrupt:
            self.link.close()  # the reply would be taken for that of the next request
            raise
        raise self.link.silence(seconds)

    def _refusal(self, reply: bytes, purpose: str) -> Refusal:
        if not reply:
            why = "it does not know the request"
        else:
            why = f"{'error' if _ERROR.fullmatch(reply) else 'it answered'} {_shown(reply)}"
        return Refusal(f"{self.link.peer} could not {purpose}: {why}")


def _digits_of(register: Register) -> slice:
    return slice(2 * register.offset, 2 * register.offset + 8)


def _shown(reply: bytes) -> str:
    return ascii(reply[:60].decode("latin-1"))
