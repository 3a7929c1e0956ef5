"""Finds where an operation's cycles go, by function and by source line."""

from collections import Counter
from collections.abc import Sequence

from pqkit.build import Program, SourceLine
from pqkit.catalog import ParameterSet
from pqkit.device import SimDevice
from pqkit.errors import UsageError
from pqkit.jobs.progress import Progress
from pqkit.jobs.setup import Setup
from pqkit.jobs.workloads import chosen_operations, make_workload
from pqkit.results import FunctionCost, LineCost, ProfileResult
from pqkit.simulator import Profile

DEFAULT_RUNS = 10


def profile(
    subject: ParameterSet,
    setup: Setup,
    *,
    operations: Sequence[str] = (),
    runs: int = DEFAULT_RUNS,
    progress: Progress | None = None,
) -> list[ProfileResult]:
    """One record for each named operation, or for each basic one. The inputs are those of bench."""
    progress = progress or Progress()
    if setup.device is not SimDevice:
        raise UsageError(f"profile needs the sim device; {setup.device.name} cannot trace cycles")
    named = chosen_operations(subject, operations)
    with progress.bar(f"building {subject.name}"):
        image = setup.build(subject)
        workload = make_workload(subject, setup, runs)

    results = []
    with setup.open(image) as session:
        device = session.device
        assert isinstance(device, SimDevice)
        for operation in named if operations else workload.basic_operations:
            device.start_profile(workload.function(operation))
            label = f"{subject.name} {operation}"
            list(progress.track(workload.run(session, operation), label, runs))
            counts = device.machine.stop_profile()
            result = ProfileResult(
                **vars(setup.conditions(image.implementation)),
                operation=operation,
                runs=runs,
                timing=device.timing,
                cycles=counts.cycles / runs,
                functions=_by_function(counts, device.program, runs),
                lines=_by_line(counts, device.program, runs),
            )
            results.append(result)
    return results


def _name(program: Program, address: int) -> str:
    function = program.function_at(address)
    return function.name if function else "(no symbol)"


def _by_function(counts: Profile, program: Program, runs: int) -> tuple[FunctionCost, ...]:
    cycles, stalls, calls, total = (Counter[str]() for _ in range(4))
    for address, cost in counts.addresses.items():
        cycles[_name(program, address)] += cost.cycles
        stalls[_name(program, address)] += cost.stalls
    for address, count in counts.calls.items():
        calls[_name(program, address)] += count
    for stack, spent in counts.stacks.items():
        for name in {_name(program, address) for address in stack}:
            total[name] += spent
    return tuple(
        # Code that is entered by falling through, with no call, appears in no stack.
        FunctionCost(
            name, calls[name] / runs, own / runs, stalls[name] / runs, max(own, total[name]) / runs
        )
        for name, own in cycles.most_common()
    )


def _by_line(counts: Profile, program: Program, runs: int) -> tuple[LineCost, ...]:
    cycles, stalls = (Counter[tuple[str, SourceLine | None]]() for _ in range(2))
    for address, cost in counts.addresses.items():
        place = (_name(program, address), program.line_at(address))
        cycles[place] += cost.cycles
        stalls[place] += cost.stalls
    return tuple(
        LineCost(
            function=name,
            file=line.file if line else None,
            line=line.line if line else None,
            cycles=spent / runs,
            stalls=stalls[name, line] / runs,
        )
        for (name, line), spent in cycles.most_common()
    )
