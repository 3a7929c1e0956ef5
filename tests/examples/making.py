"""Runs the examples' Makefiles with this checkout's lab."""

import os
import subprocess
import sys

import pytest

from pqkit.paths import source_root

EXAMPLES = source_root() / "examples"


def on_qemu(test):
    return pytest.mark.arm_gcc(pytest.mark.qemu(test))


def run(*command):
    environment = {**os.environ, "PYTHONPATH": str(source_root() / "lab")}
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
        env=environment,
    )


def make_in(example, *arguments):
    tools = f"PQKIT={sys.executable} -m pqkit", f"PYTHON={sys.executable}"
    return run("make", "--silent", "-C", example, *tools, *arguments)
