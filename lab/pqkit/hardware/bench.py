"""Counts a core's cycles, and joins them with its area and clock rate."""

from collections import defaultdict
from dataclasses import replace

from pqkit.catalog import DEFAULT_MESSAGE_SIZE, Catalog
from pqkit.hardware.checks import conditions_of, open_rig
from pqkit.hardware.cores import Core
from pqkit.hardware.synthesis import artix_area, ecp5_megahertz, yosys_version
from pqkit.jobs.progress import Progress
from pqkit.results import BenchResult, Ram, Spread

_WIRE_SIZES = ("public_key", "secret_key", "ciphertext", "shared_secret", "signature")


def count_cycles(core: Core, runs: int, progress: Progress) -> list[BenchResult]:
    """With neither stream ever stalled. A wrong answer raises CheckError."""
    cycles = defaultdict(list)
    with progress.bar(f"simulating {core.name}"), open_rig(core, runs) as rig:
        for _ in progress.track(range(runs), "runs"):
            for exchange in rig.samples():
                cycles[exchange.label].append(rig.expect(exchange))
    (subject,) = Catalog.load().select([core.name])
    return [
        BenchResult(
            **vars(replace(conditions_of(core), standing=subject.standing)),
            operation=operation,
            runs=runs,
            timing="modelled",
            cycles=Spread.of(samples),
            instructions=None,
            nanoseconds=None,
            ram=Ram(0, 0, 0, 0),
            flash=None,
            flash_all=None,
            hash_share=None,
            kind=subject.kind,
            level=subject.entry.level,
            sizes={name: subject.sizes[name] for name in _WIRE_SIZES if name in subject.sizes},
            message_size=DEFAULT_MESSAGE_SIZE if subject.kind == "signature" else None,
            compared_with="the host's build of the library",
        )
        for operation, samples in cycles.items()
    ]


def with_area(core: Core, results: list[BenchResult]) -> list[BenchResult]:
    area, compiler = artix_area(core.design), f"yosys {yosys_version()}"
    return [replace(each, area=area, compiler=compiler) for each in results]


def with_clock(core: Core, results: list[BenchResult]) -> list[BenchResult]:
    mhz = ecp5_megahertz(core.design)
    return [replace(each, mhz=mhz) for each in results]
