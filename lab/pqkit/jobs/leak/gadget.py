"""The calls of one function by itself, on a fixed secret and on random ones."""

import functools

import numpy as np

from pqkit.device import Argument, InOut, Out, Rng, Session
from pqkit.device.mailbox import Mailbox
from pqkit.jobs.leak.arguments import BLOCK, Bytes, block_of_values
from pqkit.jobs.leak.plan import Plan
from pqkit.simulator.leakage import Place

_ARGUMENT_REGISTERS = 4


class Gadget:
    def __init__(self, session: Session, plan: Plan):
        assert plan.function
        self._session, self._parameters, self.function = session, plan.parameters, plan.function
        self._block = functools.lru_cache(maxsize=1)(
            lambda block: block_of_values(plan.parameters, plan.seed, block, plan.zero_masks)
        )

    def play(self, number: int) -> None:
        values = self._block(number // BLOCK)
        arguments: list[Argument] = []
        for position, each in enumerate(self._parameters):
            data = values[position][number % BLOCK].tobytes() if position in values else b""
            if each.role == "number":
                arguments.append(each.number)
            elif each.role == "out":
                arguments.append(Out(each.share_bytes))
            elif each.role == "rng":
                arguments.append(Rng(data))
            else:
                arguments.append(InOut(data) if each.size else int.from_bytes(data, "little"))
        self._session.call(self.function, *arguments)

    def inputs(self, request: Mailbox, first: int, count: int) -> tuple[list[Place], Bytes]:
        """Where the inputs of a request lie, and their values in some traces of one block."""
        values = self._block(first // BLOCK)
        rows = np.concatenate(list(values.values()), axis=1)[first % BLOCK :][:count]
        return [self._place(request, at, each.shape[1]) for at, each in values.items()], rows

    def _place(self, request: Mailbox, position: int, size: int) -> Place:
        parameter = self._parameters[position]
        if parameter.role == "rng":
            return Place(request.random_next, size)
        if parameter.size:
            return Place(request.arguments[position], size)
        if position < _ARGUMENT_REGISTERS:
            return Place(position)
        return Place(request.stack_pointer + size * (position - _ARGUMENT_REGISTERS), size)
