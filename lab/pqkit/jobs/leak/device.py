"""A simulator that hands the machine over when a chosen function is about to begin."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pqkit.device import Cost, SimDevice
from pqkit.device.mailbox import Mailbox

Hook = Callable[[Mailbox], None]

_SCRATCH_REGISTERS = ("r12", *(f"s{number}" for number in range(16)))


class TracingSimulator(SimDevice):
    _function = 0
    _hook: Hook | None = None

    @contextmanager
    def intercepting(self, function: int, hook: Hook) -> Iterator[None]:
        """The hook may run the machine. What is left of the call runs afterwards."""
        self._function, self._hook = function, hook
        try:
            yield
        finally:
            self._hook = None

    def serve(self) -> Cost:
        request = Mailbox.read(self)
        if self._hook and request.function == self._function:
            self.run_to(request.function)
            self._forget_earlier_calls()
            self._hook(request)
        self._run(self.budget)
        return Cost(stack=0)

    def _forget_earlier_calls(self) -> None:
        """A trace must not depend on what ran before it, such as the splitting of its key."""
        machine = self.machine
        machine.write(machine.lowest_sp, bytes(machine.register("sp") - machine.lowest_sp))
        for name in _SCRATCH_REGISTERS:
            machine.set_register(name, 0)
