"""All that a user's program can depend on, as lines of text.

`python -m tests.release.surface` adds new lines to surface.txt. It never takes one out: a line that
no longer holds is a broken promise.
"""

import dataclasses
import inspect
import re
import subprocess
from pathlib import Path

import typer

from pqkit import api
from pqkit.build import cache
from pqkit.build.toolchain import host_toolchain
from pqkit.catalog import Catalog, built_in_targets
from pqkit.cli import _application
from pqkit.jobs.images import ImageResult
from pqkit.jobs.leak import Leak, LeakResult
from pqkit.jobs.timing import TimingResult
from pqkit.paths import library_root
from pqkit.results import ReplayResult

PINNED = Path(__file__).with_name("surface.txt")

# These sizes may shrink, or follow the back end.
_ADJUSTABLE = re.compile(r"WORKSPACE|RANDOM|STREAM")


def _preprocessed(*flags):
    include = library_root() / "include"
    headers = sorted([*include.glob("pqkit/*.h"), *include.glob("pqkit/research/*.h")])
    source = cache.cached_text("all.c", "".join(f'#include "{each}"\n' for each in headers))
    command = [*host_toolchain().compile, "-E", *flags, source]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout


def _type_of(parameter):
    """Without its name. An array is a pointer."""
    declared, _, bound = parameter.partition("[")
    unnamed = re.sub(r"(?<=[\s*])\w+\s*$", "", declared) + "*" * bool(bound)
    return re.sub(r"\s*\*\s*", "*", " ".join(unnamed.split()))


def c_lines():
    text = re.sub(r"__attribute__\s*\(\(.*?\)\)|^\s*#.*", "", _preprocessed("-P"), flags=re.M)
    for result, name, parameters in re.findall(
        r"(\w+\s*\*?)\s*\b(pqkit_\w+)\s*\(([^;{}]*)\);", text
    ):
        types = ", ".join(map(_type_of, parameters.split(",")))
        yield f"c {result.replace(' ', '').strip()} {name}({types})"
    yield from (f"c type {name}" for name in re.findall(r"[}\s]\s*(pqkit_\w+);", text))
    yield from (f"c {n} = {value}" for n, value in re.findall(r"(PQKIT_\w+) = (-?\d+)", text))
    for name, value in re.findall(r"#define (PQKIT_\w+_BYTES)\b(.*)", _preprocessed("-dM")):
        is_fixed = value.strip().isdigit() and not _ADJUSTABLE.search(name)
        yield f"c {name} = {value.strip()}" if is_fixed else f"c {name}"


def command_lines(command=None, name="pqkit"):
    command = command or typer.main.get_command(_application())
    for word, each in getattr(command, "commands", {}).items():
        yield from command_lines(each, f"{name} {word}")
    yield f"command {name}"
    for parameter in command.params:
        flags = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"command {name} {flag}" for flag in flags if flag.startswith("-"))


def python_lines():
    for name in api.__all__:
        yield f"python {name}"
        if inspect.isfunction(found := getattr(api, name)):
            for position, each in enumerate(inspect.signature(found).parameters.values()):
                place = "" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else f" {position}"
                yield f"python {name}({each.name}){place}"
    yield from (f"python Options.{name}" for name in api.Options.__annotations__)
    records = [getattr(api, name) for name in api.__all__]
    for record in [*records, ImageResult, Leak, LeakResult, ReplayResult, TimingResult]:
        if dataclasses.is_dataclass(record):
            yield from (f"field {record.__name__}.{f.name}" for f in dataclasses.fields(record))


def name_lines():
    for each in Catalog.load().sets:
        yield from (f"set {each.name} {name}" for name in (each.scheme.name, *each.scheme.variants))
    yield from (f"target {each.name}" for each in built_in_targets())


def current():
    return {*c_lines(), *command_lines(), *python_lines(), *name_lines()}


def pinned():
    return set(PINNED.read_text().splitlines())


if __name__ == "__main__":
    PINNED.touch()
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | current())))
