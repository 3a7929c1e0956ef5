"""The calls that an audit makes of each kind of scheme, and which of their inputs are secret."""

import functools
from collections.abc import Callable, Sequence

from pqkit.catalog import Folder, ParameterSet
from pqkit.jobs.audit.scenarios import falcon, hashing, kem, outside, signature, stateful
from pqkit.jobs.audit.session import WatchedSession

Scenario = Callable[[WatchedSession, Sequence[int]], None]
"""It takes the offset of each argument from an aligned address."""


def scenario_for(subject: ParameterSet) -> Scenario:
    size = subject.message_size
    scenarios: dict[str, Scenario] = {
        "hash": hashing.play,
        "kem": kem.play,
        "signature": functools.partial(signature.play, message_size=size),
        "falcon": functools.partial(falcon.play, message_size=size),
        **dict.fromkeys(("lms", "xmss"), functools.partial(stateful.play, message_size=size)),
    }
    if isinstance(subject, Folder):
        scenarios = {
            "kem": outside.play_kem,
            "signature": functools.partial(outside.play_signature, message_size=size),
        }
    return subject.scheme.pick(scenarios)
