"""The mailbox of firmware/harness/mailbox.h, and the bytes it has in a device's memory."""

import struct
from typing import NamedTuple

from pqkit.device.base import Device

ARGUMENT_COUNT = 8
# On Cortex-M the harness stores the last four arguments at the stack pointer that it is given.
STACKED_ARGUMENT_BYTES = 16
REGISTER_NAMES = (*(f"r{n}" for n in range(4, 12)), *(f"s{n}" for n in range(16, 32)), "fpscr")

_SCALARS_AFTER_REGISTERS = 13
_WORDS = 1 + ARGUMENT_COUNT + 1 + len(REGISTER_NAMES) + _SCALARS_AFTER_REGISTERS


class Mailbox(NamedTuple):
    function: int
    arguments: tuple[int, ...]
    stack_pointer: int
    registers: tuple[int, ...]
    random_next: int
    random_bytes_left: int
    random_calls: int
    random_failing_call: int
    result: int
    started: int
    finished: int
    stack_depth: int
    arena_start: int
    arena_end: int
    rng: int
    functions: int
    constants: int

    @classmethod
    def read(cls, device: Device) -> "Mailbox":
        function, *words = read_words(device, device.mailbox_address, _WORDS)
        arguments, (stack_pointer, *words) = words[:ARGUMENT_COUNT], words[ARGUMENT_COUNT:]
        registers, scalars = words[: len(REGISTER_NAMES)], words[len(REGISTER_NAMES) :]
        return cls(function, tuple(arguments), stack_pointer, tuple(registers), *scalars)

    def write(self, device: Device) -> None:
        function, arguments, stack_pointer, registers, *scalars = self
        words = (function, *arguments, stack_pointer, *registers, *scalars)
        device.write(device.mailbox_address, struct.pack(_format(device, _WORDS), *words))

    def elapsed(self, device: Device) -> int:
        """Ticks of the harness's clock, correct across one wrap."""
        return (self.finished - self.started) % (1 << 8 * device.word_size)


def read_words(device: Device, address: int, count: int) -> tuple[int, ...]:
    return struct.unpack(_format(device, count), device.read(address, count * device.word_size))


def _format(device: Device, count: int) -> str:
    return f"<{count}{'Q' if device.word_size == 8 else 'I'}"
