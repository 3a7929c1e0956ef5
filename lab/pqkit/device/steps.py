"""Makes several calls on the same buffers, through firmware/harness/steps.c.

A session lays out its buffers anew for each call, which a stream that holds pointers cannot bear.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pqkit.device.mailbox import ARGUMENT_COUNT
from pqkit.device.session import Argument, InOut, Reply, Session

_STEP_WORDS = 2 + 2 * ARGUMENT_COUNT


@dataclass(frozen=True)
class At:
    """A pointer into one of the buffers, which are counted from 0."""

    buffer: int
    offset: int = 0


Step = tuple[str, Sequence[At | int | None]]
"""A function of the interface, and its arguments."""


def call_steps(
    session: Session, steps: Sequence[Step], *buffers: Argument, offsets: Sequence[int] = ()
) -> tuple[Reply, list[int]]:
    """Takes up to seven buffers, of which one may be an Rng.

    Gives the reply to the whole, with the last step's status, and then the status of each step.
    That of a void function means nothing.
    """
    size = session.device.word_size
    words = []
    for function, arguments in steps:
        words += [session.address(function), 0]
        for each in (*arguments, *[None] * (ARGUMENT_COUNT - len(arguments))):
            words += [each.buffer + 1, each.offset] if isinstance(each, At) else [0, each or 0]
    program = b"".join(word.to_bytes(size, "little") for word in (*words, 0))
    reply = session.call("steps", InOut(program, is_structure=True), *buffers, offsets=offsets)
    results = (reply.outputs[0][(n * _STEP_WORDS + 1) * size :][:4] for n in range(len(steps)))
    statuses = [int.from_bytes(result, "little", signed=True) for result in results]
    return replace(reply, status=statuses[-1], outputs=reply.outputs[1:]), statuses
