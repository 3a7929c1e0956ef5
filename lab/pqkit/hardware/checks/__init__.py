"""Runs the checks of a core, each in turn on one simulation."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from pqkit.errors import BuildError, CheckError, DeviceError
from pqkit.hardware.checks import falcon, ml_kem, streams
from pqkit.hardware.checks.base import Check, Exchange, Rig, Sampler
from pqkit.hardware.cores import Core
from pqkit.hardware.model import build_model
from pqkit.hardware.simulation import simulate
from pqkit.hardware.tools import verilator
from pqkit.jobs.progress import Progress
from pqkit.results import CheckResult, Conditions

_SAMPLERS: Mapping[str, Sampler] = {"ml-kem": ml_kem.samples, "falcon": falcon.samples}
_OWN_CHECKS = {"ml-kem": ml_kem.CHECKS, "falcon": falcon.CHECKS}


def conditions_of(core: Core) -> Conditions:
    compiler = f"verilator {verilator().version}"
    return Conditions(core.name, "rtl", "fpga", "verilator", compiler, opt=None, float_abi=None)


def checks_of(core: Core) -> dict[str, Check]:
    return {**streams.CHECKS, **_OWN_CHECKS[core.family]}


def replay_of(exchanges: Sequence[Exchange], progress: Progress) -> Check:
    def replay(rig: Rig) -> None:
        for exchange in progress.track(exchanges, "known answers"):
            rig.expect(exchange)

    return replay


@contextmanager
def open_rig(core: Core, cases: int, seed: int = 0) -> Iterator[Rig]:
    with simulate(core.design) as simulation:
        yield Rig(core, simulation, _SAMPLERS[core.family], random.Random(seed), cases)


def run_checks(
    core: Core, checks: Mapping[str, Check], cases: int, seed: int, progress: Progress
) -> list[CheckResult]:
    conditions = vars(conditions_of(core))

    def result(name: str, calls: int, failure: str | None) -> CheckResult:
        return CheckResult(
            **conditions,
            check=name,
            passed=failure is None,
            calls=calls,
            failure=failure,
            note=None,
        )

    try:
        with progress.bar(f"building {core.name}"):
            build_model(core.design)
    except BuildError as error:
        return [result("build", 0, str(error))]

    results, rig = [], None
    with ExitStack() as simulations:
        for name, check in progress.track(list(checks.items()), core.name):
            rig = rig or simulations.enter_context(open_rig(core, cases))
            # So that a check gets the same inputs when it is run alone.
            rig.rng.seed(f"{name} {seed}")
            before = rig.simulation.transfers
            try:
                check(rig)
                results.append(result(name, rig.simulation.transfers - before, None))
            except (CheckError, DeviceError) as error:
                results.append(result(name, rig.simulation.transfers - before, str(error)))
                # The core's state is in doubt, and a failed assertion ends the simulator.
                simulations.close()
                rig = None
    return results
