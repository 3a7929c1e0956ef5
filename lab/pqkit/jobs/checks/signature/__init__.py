"""The checks of the library's stateless signature schemes."""

from collections.abc import Callable, Mapping

from pqkit.jobs.checks.base import Check
from pqkit.jobs.checks.signature import (
    basic,
    falcon,
    falcon_edges,
    forgeries,
    ml_dsa,
    ml_dsa_edges,
    nist,
    streams,
)
from pqkit.jobs.checks.signature.trial import Trial


def _on_a_rig(checks: Mapping[str, Callable[[Trial], None]]) -> dict[str, Check]:
    def adapted(check: Callable[[Trial], None]) -> Check:
        return lambda rig: check(Trial(rig))

    return {name: adapted(check) for name, check in checks.items()}


CHECKS = _on_a_rig(basic.CHECKS | forgeries.CHECKS | streams.CHECKS | nist.CHECKS)
ML_DSA_CHECKS = CHECKS | _on_a_rig(ml_dsa.CHECKS | ml_dsa_edges.CHECKS)

# Falcon lacks what the first three are for, and `encodings` covers its lengths.
_NOT_FOR_FALCON = ("contexts", "deterministic", "pre-hash", "wrong-lengths")
FALCON_CHECKS = {name: check for name, check in CHECKS.items() if name not in _NOT_FOR_FALCON}
FALCON_CHECKS |= _on_a_rig(falcon.CHECKS | falcon_edges.CHECKS)
