"""An emulated AArch64 program whose every call is traced, for `bench` and `profile`."""

import os
import re
import struct
import threading
from array import array
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cached_property
from queue import Empty, SimpleQueue

from pqkit.build import Image, Program
from pqkit.build.groups import HASH_SUFFIX
from pqkit.catalog import Linking
from pqkit.device.base import Cost
from pqkit.device.emulated import EmulatedDevice
from pqkit.device.estimate import Blocks, Estimator, is_call, is_return, llvm_tools
from pqkit.device.mailbox import Mailbox
from pqkit.errors import DeviceError
from pqkit.simulator import AddressCost, Profile

# Writing a line for each block slows QEMU about so much.
_SLOWDOWN = 20
_LOG_DEADLINE_SECONDS = 60

_EXECUTED = re.compile(rb"^Trace \d+: \S+ \[\w+/(\w+)/", re.MULTILINE)
_TRANSLATED = re.compile(rb"^IN:.*\n0x(\w+):((?:.+\n)+)", re.MULTILINE)


class _Log:
    """Reads QEMU's log as it comes, and keeps the blocks from a call's entry to its return."""

    def __init__(self) -> None:
        self._reader, self.writer = os.pipe()
        self.code: dict[int, tuple[int, ...]] = {}
        self.entry: int | None = None
        self.calls: SimpleQueue[Sequence[int]] = SimpleQueue()
        self._previous = 0
        self._return: int | None = None
        self._trace = array("Q")
        threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        pending = b""
        with os.fdopen(self._reader, "rb", buffering=0) as stream:
            while chunk := stream.read(1 << 20):
                # A block's listing is whole once a line of the trace follows it.
                pending += chunk
                last = pending.rfind(b"Trace ", 0, pending.rfind(b"\n") + 1)
                if last >= 0:
                    end = pending.index(b"\n", last) + 1
                    self._take(pending[:end])
                    pending = pending[end:]

    def _take(self, text: bytes) -> None:
        if b"IN:" in text:
            for address, listing in _TRANSLATED.findall(text):
                self.code[int(address, 16)] = _words(listing)
        for block in (int(each, 16) for each in _EXECUTED.findall(text)):
            if block == self._return:
                self.calls.put(self._trace)
                self.entry, self._return, self._trace = None, None, array("Q")
            elif self._return is None and block == self.entry:
                self._return = self._previous + 4 * len(self.code[self._previous])
            if self._return is not None:
                self._trace.append(block)
            self._previous = block


def _words(listing: bytes) -> tuple[int, ...]:
    """A QEMU with no disassembler dumps the bytes instead."""
    if dumped := b"".join(re.findall(rb"OBJD-T: (\w+)", listing)):
        return struct.unpack(f"<{len(dumped) // 8}I", bytes.fromhex(dumped.decode()))
    return tuple(int(each, 16) for each in re.findall(rb"(?m)^(?:0x\w+:)? +(\w{8}) ", listing))


class TracedDevice(EmulatedDevice):
    def __init__(self, image: Image, budget: int):
        self._events = _Log()
        self._shared = (self._events.writer,)
        try:
            super().__init__(image, _SLOWDOWN * budget)
        finally:
            os.close(self._events.writer)
        self.estimator = None
        if self.target.timing:
            llvm_tools()
            self.estimator = Estimator(self.target.timing, self._events.code)
        self.trace: Sequence[int] = ()
        """The blocks of the last call."""
        self._profiled: int | None = None
        self._timelines: list[list[tuple[Blocks, int]]] = []

    @cached_property
    def program(self) -> Program:
        return Program(self.image.path)

    def serve(self) -> Cost:
        self._events.entry = function = Mailbox.read(self).function
        cost = super().serve()
        try:
            self.trace = self._events.calls.get(timeout=_LOG_DEADLINE_SECONDS)
        except Empty:
            raise DeviceError("QEMU's log does not show the call") from None
        cost = replace(cost, instructions=self._length(self.trace))
        if self.estimator is None:
            return cost
        stretches = self.estimator.stretches(self.trace)
        if function == self._profiled:
            self._timelines.append(stretches)
        return replace(cost, cycles=sum(cycles for _, cycles in stretches))

    def start_profile(self, function: str) -> None:
        """Counts inside every call of a function of the interface, until `stop_profile`."""
        symbol = self.image.implementation.interface.functions[function]
        self._profiled, self._timelines = self.program.symbols[symbol], []

    def stop_profile(self) -> Profile:
        """The cycles of a stretch are shared evenly among its instructions."""
        code = self._events.code
        executions, spent, calls = Counter[int](), Counter[int](), Counter[int]()
        stacks = Counter[tuple[int, ...]]()
        owners = {block: self._function_start(block) for block in list(code)}
        for timeline in self._timelines:
            callers: tuple[int, ...] = ()
            for blocks, cycles in timeline:
                executions.update(blocks)
                whole, done = self._length(blocks), 0
                for block in blocks:
                    words, owner = code[block], owners[block]
                    share = cycles * (done + len(words)) // whole - cycles * done // whole
                    done += len(words)
                    spent[block] += share
                    stacks[*callers, owner] += share
                    calls[owner] += block == owner
                    if is_call(words[-1]):
                        callers += (owner,)
                    elif is_return(words[-1]):
                        callers = callers[:-1]
        self._profiled = None
        return Profile(self._by_address(executions, spent), stacks, calls)

    def hash_code(self) -> Container[int]:
        """The addresses of the functions that come from hash sources."""
        compiled = self.image.platform.compiled(self.image.implementation)
        objects = [each for each in compiled.objects(*Linking) if each.name.endswith(HASH_SUFFIX)]
        hashing = {name for each in objects for name in Program(each).definitions()}
        return {
            address
            for function in self.program.functions
            if (function.name, function.file) in hashing
            for address in range(function.start, function.end, 4)
        }

    def _options(self) -> list[str]:
        return ["-d", "in_asm,exec,nochain", "-D", f"/dev/fd/{self._events.writer}"]

    def _length(self, blocks: Sequence[int]) -> int:
        return sum(map(len, map(self._events.code.__getitem__, blocks)))

    def _function_start(self, address: int) -> int:
        function = self.program.function_at(address)
        return function.start if function else address

    def _by_address(self, executions: Counter[int], spent: Counter[int]) -> dict[int, AddressCost]:
        counts, cycles = Counter[int](), Counter[int]()
        for block, count in executions.items():
            length = len(self._events.code[block])
            for index in range(length):
                counts[block + 4 * index] += count
                cycles[block + 4 * index] += (spent[block] + index) // length
        return {address: AddressCost(n, cycles[address], 0) for address, n in counts.items()}
