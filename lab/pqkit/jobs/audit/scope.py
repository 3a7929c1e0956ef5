"""How much of a scheme an audit watches, since watching is far slower than running."""

import math
from dataclasses import dataclass, replace
from typing import Self

from pqkit.catalog import ParameterSet

COSTLY_MEGACYCLES = 100
# How many times more work Valgrind gets through on a host than the watched simulator does.
_HOST_SPEED = 10


@dataclass(frozen=True)
class Scope:
    is_quick: bool = False
    """Only the basic operations, in one run."""
    costly_calls: float = math.inf
    """How many calls of each costly operation are made."""
    costly: frozenset[str] = frozenset()

    def of(self, subject: ParameterSet, *, on_host: bool) -> Self:
        limit = COSTLY_MEGACYCLES * (_HOST_SPEED if on_host else 1)
        operations = subject.scheme.operations
        return replace(
            self, costly=frozenset(o for o in operations if subject.megacycles(o) > limit)
        )

    def for_a_second_run(self) -> Self:
        """A limit on calls is for both runs together."""
        return self if math.isinf(self.costly_calls) else replace(self, costly_calls=0)


EVERYTHING = Scope()
QUICK = Scope(is_quick=True)
