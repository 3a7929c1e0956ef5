"""The `sim` device: a Cortex-M image in the simulator."""

from pqkit.build import Image, Program
from pqkit.build.image import NOTHING
from pqkit.catalog import CortexTarget, Target
from pqkit.device.base import Cost, Device
from pqkit.device.mailbox import STACKED_ARGUMENT_BYTES, Mailbox
from pqkit.errors import DeviceError, UsageError
from pqkit.simulator import (
    Breakpoint,
    BudgetSpent,
    Fault,
    InsideCall,
    Machine,
    Region,
    SimulatorError,
    Stop,
    timing_profiles,
)

_REQUEST_LOOP = "pqkit_harness_serve"
_THUMB_BIT = 1
_COUNTER_PERIOD = 1 << 32
_START_UP_BUDGET = 10_000_000

# The empty function is one BX LR, which takes 3 cycles straight after a call. That is not the
# harness's cost: a real function has a return too, and pays for it.
_RETURN_CYCLES = 3
_RETURN_INSTRUCTIONS = 1


class SimDevice(Device):
    name = "sim"
    timing = "modelled"
    word_size = 4

    def __init__(self, image: Image, budget: int):
        super().__init__(image, budget)
        target = image.platform.target
        assert isinstance(target, CortexTarget)
        self.program = Program(image.path)
        self.mailbox_address = self.program.symbols["pqkit_mailbox"]
        self.machine = _machine_for(target)
        for address, data in self.program.segments():
            self.machine.write(address, data)
        self.machine.reset(target.flash.base)
        self._run(_START_UP_BUDGET)

        idle = Mailbox.read(self)
        self.machine.stack_limit = idle.arena_start
        nothing = self.program.symbols[NOTHING] | _THUMB_BIT
        stack_pointer = idle.arena_end - STACKED_ARGUMENT_BYTES
        idle._replace(function=nothing, stack_pointer=stack_pointer).write(self)
        cycles, instructions, _ = self._measure(_START_UP_BUDGET)
        self._harness_cycles = cycles - _RETURN_CYCLES
        self._harness_instructions = instructions - _RETURN_INSTRUCTIONS

    @staticmethod
    def runs(target: Target) -> bool:
        return isinstance(target, CortexTarget)

    @staticmethod
    def build_support() -> None:
        timing_profiles()

    def read(self, address: int, length: int) -> bytes:
        return self.machine.read(address, length)

    def write(self, address: int, data: bytes) -> None:
        self.machine.write(address, data)

    def serve(self) -> Cost:
        cycles, instructions, stack = self._measure(self.budget)
        return Cost(stack, cycles - self._harness_cycles, instructions - self._harness_instructions)

    def close(self) -> None:
        """The machine's memory goes with the object."""

    def start_profile(self, function: str) -> None:
        """Counts inside every call of a function of the interface, until `machine.stop_profile`."""
        symbol = self.image.implementation.interface.functions[function]
        entries = [each.start for each in self.program.functions]
        self.machine.start_profile(InsideCall(self.program.symbols[symbol]), entries)

    def hash_code(self) -> range:
        """The addresses of the functions that come from hash sources."""
        symbols = self.program.symbols
        return range(symbols["pqkit_hash_start"], symbols["pqkit_hash_end"])

    def _measure(self, budget: int) -> tuple[int, int, int]:
        machine = self.machine
        cycles, instructions = machine.cycles, machine.instructions
        machine.clear_lowest_sp()
        self._run(budget)
        reply = Mailbox.read(self)
        # The harness's counter is exact but has 32 bits; the machine's tells how often it wrapped.
        elapsed = reply.elapsed(self)
        elapsed += (machine.cycles - cycles - elapsed) // _COUNTER_PERIOD * _COUNTER_PERIOD
        return elapsed, machine.instructions - instructions, reply.stack_pointer - machine.lowest_sp

    def _run(self, budget: int) -> None:
        stop = self.machine.run(budget)
        place = self.program.function_at(stop.pc) if isinstance(stop, Breakpoint) else None
        if place is None or place.name != _REQUEST_LOOP:
            raise DeviceError(self._explain(stop, budget))

    def _explain(self, stop: Stop, budget: int) -> str:
        match stop:
            case Fault(kind, pc, address):
                what = f"fault: {kind.value}" + (f" ({address:#010x})" if address != pc else "")
            case BudgetSpent(pc):
                what = f"hang: no return after {budget:,} instructions (see --budget); stopped"
            case Breakpoint(pc, _):
                what = "fault: breakpoint"
            case _:
                what, pc = "fault: return to nowhere", self.machine.register("pc")
        message = f"{what} {self.program.describe(pc)}"
        # LR names the caller only while the function has not used it for anything else.
        call = (self.machine.register("lr") & ~_THUMB_BIT) - 1
        caller = self.program.function_at(call)
        if caller is None or caller.name == _REQUEST_LOOP or caller == self.program.function_at(pc):
            return message
        return f"{message}; the last call was made {self.program.describe(call)}"


def _machine_for(target: CortexTarget) -> Machine:
    regions = [Region("flash", target.flash.base, target.flash.size, writable=False)]
    regions += [Region("ram", bank.base, bank.size, True, bank.slow) for bank in target.ram]
    try:
        return Machine(regions, fpu=target.float_abi != "soft", timing=target.timing)
    except SimulatorError as error:
        raise UsageError(f"target {target.name}: {error}") from error
