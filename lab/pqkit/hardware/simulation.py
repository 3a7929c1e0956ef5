"""Runs a core's model under cocotb, and exchanges packets with it."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any

from pqkit.build import cache
from pqkit.errors import CheckError, DeviceError, UsageError
from pqkit.hardware.cores import Design
from pqkit.hardware.messages import CHANNEL_VARIABLE, Answer, Snapshot, Transfer
from pqkit.hardware.model import build_model

_DEADLINE_SECONDS = 600
_LOG_LINES_SHOWN = 12
# Registers and memories start with random values, as they may in a chip.
_RANDOM_START = ("+verilator+rand+reset+2", "+verilator+seed+1")


class Simulation:
    def __init__(self, channel: "Connection[Any, Any]", log: Path):
        self._channel, self._log = channel, log
        self.transfers = 0

    def transfer(self, order: Transfer) -> Answer:
        self.transfers += 1
        answer: Answer = self._ask(order)
        return answer

    def snapshot(self) -> dict[str, tuple[int, ...]]:
        """Every register and memory, by its path, once the core is ready for a request."""
        return dict(self._ask(Snapshot()))

    def _ask(self, order: object) -> Any:
        try:
            self._channel.send(order)
            if not self._channel.poll(_DEADLINE_SECONDS):
                raise DeviceError(f"the simulator gave no answer in {_DEADLINE_SECONDS} seconds")
            reply = self._channel.recv()
        except (EOFError, ConnectionError):
            lines = self._log.read_text(errors="replace").splitlines()
            # Verilator's own errors, if there are any, come before cocotb's summary.
            lines = [line for line in lines if "%Error" in line] or lines[-_LOG_LINES_SHOWN:]
            raise DeviceError("\n".join(["the simulator stopped:", *lines])) from None
        if isinstance(reply, str):
            raise CheckError(reply)
        return reply


def cocotb_environment(design: Design, module: str) -> dict[str, str]:
    """What makes a model load this Python, and run the cocotb tests of `module`."""
    import find_libpython
    from cocotb_tools import config

    library = os.environ.get("LIBPYTHON_LOC") or find_libpython.find_libpython()
    if not library:
        raise UsageError(
            "cocotb needs Python as a shared library, which this one lacks. Install it "
            "(apt install libpython3-dev), or name it in LIBPYTHON_LOC."
        )
    inherited = {name: v for name, v in os.environ.items() if not name.startswith("COCOTB_")}
    return inherited | {
        "GPI_USERS": f"{library};{config.pygpi_entry_point()}",
        "PYGPI_PYTHON_BIN": sys.executable,
        "PYTHONPATH": os.pathsep.join(str(Path(each).resolve()) for each in sys.path),
        "COCOTB_TOPLEVEL": design.top,
        "COCOTB_TEST_MODULES": module,
        "COCOTB_TRUST_INERTIAL_WRITES": "1",
        "COCOTB_REWRITE_ASSERTION_FILES": "",
    }


@contextmanager
def simulate(design: Design) -> Iterator[Simulation]:
    model = build_model(design)
    environment = cocotb_environment(design, "pqkit.hardware.testbench")
    ours, theirs = Pipe()
    with ours, theirs, cache.scratch_folder() as folder, (folder / "log").open("wb") as log:
        process = subprocess.Popen(
            [model, *_RANDOM_START],
            cwd=folder,
            env=environment | {CHANNEL_VARIABLE: str(theirs.fileno())},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[theirs.fileno()],
        )
        theirs.close()
        try:
            yield Simulation(ours, folder / "log")
        finally:
            process.kill()
            process.wait()
