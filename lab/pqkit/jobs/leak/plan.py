"""What a leakage test is to do."""

from collections.abc import Sequence
from dataclasses import dataclass

from pqkit.jobs.leak.arguments import Parameter
from pqkit.jobs.leak_records import DEFAULT_TRACES
from pqkit.names import choose
from pqkit.simulator.leakage import WHOLE_MODEL, Model


@dataclass(frozen=True)
class Plan:
    traces: int = DEFAULT_TRACES
    """Of the first set, half of them with the fixed secret. The second set has as many."""
    order: int = 1
    """The highest at which leakage fails the test."""
    operation: str | None = None
    function: str | None = None
    """With `parameters` it is called by itself. Without, its calls within the operation count."""
    parameters: tuple[Parameter, ...] = ()
    refresh: str | None = None
    """A function of outside code that masks a secret key afresh, in place."""
    model: Model = WHOLE_MODEL
    seed: int = 0
    zero_masks: bool = False


def model_of(names: Sequence[str]) -> Model:
    """Each name is a part, or one word of the names of several. With none, the whole model."""
    known: dict[str, Model] = {}
    for part in Model:
        words = str(part.name).lower().split("_")
        for name in (*words, "-".join(words)):
            known[name] = known.get(name, Model(0)) | part
    model = Model(0)
    for name in names:
        model |= known[choose("part of the model", name, known)]
    return model or WHOLE_MODEL
