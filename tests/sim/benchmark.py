"""Prints the simulator's speed. From the root: PYTHONPATH=lab python -m tests.sim.benchmark"""

import argparse
import json
import time
from pathlib import Path

from pqkit.simulator import Returned

from . import images
from .support import RAM, load

SECONDS = 0.3
REPEATS = 3


def millions_a_second(program, calls, profiled):
    """The best of a few repeats, by this process's own processor time."""
    machine = load(program)
    machine.write(images.SEED, bytes(range(64)))
    if profiled:
        machine.start_profile(functions=[function.start for function in program.functions])
    speeds = []
    for _ in range(REPEATS):
        instructions, started = machine.instructions, time.process_time()
        while (elapsed := time.process_time() - started) < SECONDS:
            for function, arguments in calls.items():
                assert isinstance(machine.call(program.symbols[function], *arguments), Returned)
        speeds.append((machine.instructions - instructions) / elapsed / 1e6)
    return max(speeds)


def workloads():
    hashing = {"pqkit_sha3_256": (images.SENT, RAM.base, 16_384)}
    for variant in ("speed", "portable"):
        yield f"SHA3-256, {variant}", images.library_program("sha3-256", variant), hashing
        program = images.library_program("ml-kem-768", variant)
        yield f"ML-KEM-768, {variant}", program, images.ML_KEM_CALLS
    for name in ("integers", "floats"):
        yield f"{name}.c", images.own_program(name, None, "hard", "2"), {"workload": (RAM.base, 7)}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--json", type=Path)
    output, records = parser.parse_args().json, []
    print(f"{'million instructions a second':30} {'timed':>8} {'profiled':>9}")
    for name, program, calls in workloads():
        timed, profiled = (millions_a_second(program, calls, each) for each in (False, True))
        print(f"{name:30} {timed:8.0f} {profiled:9.0f}")
        records.append({"name": name, "timed": round(timed), "profiled": round(profiled)})
    if output:
        output.write_text(json.dumps(records))


if __name__ == "__main__":
    main()
