"""The checks of LMS, HSS, XMSS and XMSS^MT."""

from collections.abc import Callable

from pqkit.jobs.checks.base import Check
from pqkit.jobs.checks.stateful import signing, verifying
from pqkit.jobs.checks.stateful.trial import StatefulTrial


def _on_a_rig(check: Callable[[StatefulTrial], None]) -> Check:
    return lambda rig: check(StatefulTrial(rig))


CHECKS = {name: _on_a_rig(check) for name, check in (verifying.CHECKS | signing.CHECKS).items()}
