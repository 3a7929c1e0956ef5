"""Measures cycles, RAM, flash and the share of hashing."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from pqkit.build import Image
from pqkit.catalog import ParameterSet
from pqkit.device import Cost, SimDevice
from pqkit.jobs.progress import Progress
from pqkit.jobs.setup import Setup
from pqkit.jobs.workloads import Workload, chosen_operations, make_workload
from pqkit.results import BenchResult, Ram, Spread

DEFAULT_RUNS = 100

# Profiling slows the simulator several times, and the share of hashing varies little between runs.
_PROFILED_RUNS = 4


@dataclass(frozen=True)
class _Runs:
    costs: list[Cost]
    hash_share: float | None


def bench(
    subject: ParameterSet,
    setup: Setup,
    *,
    operations: Sequence[str] = (),
    runs: int = DEFAULT_RUNS,
    progress: Progress | None = None,
) -> list[BenchResult]:
    """One record for each operation. One wrong answer raises CheckError, and yields no record."""
    progress = progress or Progress()
    operations = chosen_operations(subject, operations)
    with progress.bar(f"building {subject.name}"):
        image = setup.build(subject)
        workload = make_workload(subject, setup, runs)
        together = image.footprint([workload.function(name) for name in workload.basic_operations])

    def measure(operation: str) -> BenchResult:
        measured = _run(setup, image, workload, operation, runs, progress)
        alone = image.footprint([workload.function(operation)])
        stack = max(cost.stack for cost in measured.costs)
        static = alone.static if alone else 0
        instructions = _spread([cost.instructions for cost in measured.costs])
        return BenchResult(
            **vars(setup.conditions(image.implementation)),
            operation=operation,
            runs=runs,
            timing=setup.device.timing,
            cycles=_spread([cost.cycles for cost in measured.costs]),
            instructions=instructions.mean if instructions else None,
            nanoseconds=_spread([cost.nanoseconds for cost in measured.costs]),
            ram=Ram(stack=stack, workspace=0, static=static, total=stack + static),
            flash=alone.flash if alone else None,
            flash_all=together.flash if together else None,
            hash_share=measured.hash_share,
        )

    # Wall time, unlike modelled cycles, suffers from a busy neighbour.
    jobs = 1 if setup.device.timing == "measured" else setup.platform.jobs
    return progress.map(measure, operations, jobs)


def _run(
    setup: Setup, image: Image, workload: Workload, operation: str, runs: int, progress: Progress
) -> _Runs:
    with setup.open(image) as session:
        device = session.device
        label = f"{image.implementation.name} {operation}"
        replies = progress.track(workload.run(session, operation), label, runs)
        if not isinstance(device, SimDevice):
            return _Runs([reply.cost for reply in replies], hash_share=None)
        device.start_profile(workload.function(operation))
        costs = [reply.cost for reply in itertools.islice(replies, _PROFILED_RUNS)]
        profile, hash_code = device.machine.stop_profile(), device.hash_code()
        costs += [reply.cost for reply in replies]
        hashing = sum(cost.cycles for at, cost in profile.addresses.items() if at in hash_code)
        return _Runs(costs, round(hashing / profile.cycles, 4))


def _spread(samples: Sequence[int | None]) -> Spread | None:
    counted = [sample for sample in samples if sample is not None]
    return Spread.of(counted) if counted else None
