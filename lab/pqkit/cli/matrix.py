"""Lets the common flags that choose a build take lists, as in `--cc gcc,clang --opt s,3`."""

import functools
import inspect
import itertools
import os
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from pqkit.cli.options import with_setup
from pqkit.device import GdbDevice
from pqkit.errors import UsageError
from pqkit.jobs.setup import Setup
from pqkit.names import fold

# The first varies slowest, which is the order of the results.
_LIST_FLAGS = ("target", "device", "variant", "cc", "opt", "float_abi")


def with_setups(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces a command's `setups` parameter with the common flags: one for each combination."""
    own = [p for name, p in inspect.signature(command).parameters.items() if name != "setups"]
    flags = with_setup(lambda setup: None)
    common = inspect.signature(flags).parameters
    declared = [_repeatable(p) if name in _LIST_FLAGS else p for name, p in common.items()]

    @functools.wraps(command)
    def wrapper(**values: Any) -> None:
        setups: list[Setup] = []
        add_setup = with_setup(lambda setup: setups.append(setup))
        for combination in _combinations({name: values.pop(name) for name in common}):
            add_setup(**{name: common[name].default for name in common} | combination)
        command(setups=setups, **values)

    wrapper.__signature__ = inspect.Signature([*own, *declared])  # type: ignore[attr-defined]
    wrapper.__annotations__ = command.__annotations__ | {p.name: p.annotation for p in declared}
    return wrapper


def _repeatable(flag: inspect.Parameter) -> inspect.Parameter:
    """Otherwise the last of `--cc gcc --cc clang` would silently win."""
    (option,) = flag.annotation.__metadata__
    annotation = Annotated[list[str] | None, option]
    return flag.replace(annotation=annotation, default=flag.default and [flag.default])


def _combinations(values: dict[str, Any]) -> Iterator[dict[str, Any]]:
    lists = {name: _split(name, values[name]) for name in _LIST_FLAGS if values[name]}
    single = {name: value for name, value in values.items() if name not in _LIST_FLAGS}
    has_board = GdbDevice.name in map(fold, lists.get("device", ()))
    for choice in itertools.product(*lists.values()):
        combination = single | dict(zip(lists, choice, strict=True))
        # So that --device sim,gdb can set the model beside a board.
        if has_board and fold(combination["device"]) != GdbDevice.name:
            combination["server"] = None
        yield combination


def _split(flag: str, values: list[str]) -> list[str]:
    parts = []
    for value in values:
        # The path of a target or a compiler may itself have a comma.
        is_path = os.path.isfile(value)  # noqa: PTH113 (Path.is_file raises on an overlong name)
        parts += [value] if is_path else [part.strip() for part in value.split(",")]
    if not any(parts):
        raise UsageError(f"--{flag.replace('_', '-')} has an empty list")
    return list(filter(None, parts))
