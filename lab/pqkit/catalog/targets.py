"""Targets: what to compile for, and the memory and timing of the chip."""

import itertools
import tomllib
from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from pqkit.catalog.validation import validated
from pqkit.errors import UsageError
from pqkit.files import read_text
from pqkit.names import choose
from pqkit.paths import firmware_root

DEFAULT_TARGET = "stm32l4r5"

FloatAbi = Literal["hard", "softfp", "soft"]


class Memory(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    base: int = Field(ge=0, multiple_of=8)
    size: int = Field(gt=0, multiple_of=8)
    slow: bool = False

    @property
    def end(self) -> int:
        return self.base + self.size


class HostTarget(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    description: str = ""
    architecture: Literal["host"]
    flags: tuple[str, ...] = ()


class CortexTarget(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    description: str = ""
    architecture: Literal["armv7em"]
    """Also the name of the back end that schemes offer for it."""
    cpu: str
    fpu: str | None = None
    float_abi: FloatAbi = "soft"
    flags: tuple[str, ...] = ()
    timing: str
    flash: Memory
    ram: tuple[Memory, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.float_abi != "soft" and self.fpu is None:
            raise ValueError(f"float_abi '{self.float_abi}' needs an fpu")
        if any(lower.end != upper.base for lower, upper in itertools.pairwise(self.ram)):
            raise ValueError("each bank of ram must start where the one before it ends")
        if self.flash.base < self.ram[-1].end and self.ram[0].base < self.flash.end:
            raise ValueError("flash and ram overlap")
        return self


Target = HostTarget | CortexTarget


def built_in_targets() -> list[Target]:
    return [_read(path) for path in _built_in_files().values()]


def load_target(name_or_path: str, float_abi: str | None = None) -> Target:
    """A built-in target or a TOML file, optionally with another floating-point convention."""
    if name_or_path.casefold().endswith(".toml") or "/" in name_or_path:
        target = _read(Path(name_or_path))
    else:
        files = _built_in_files()
        target = _read(files[choose("target", name_or_path, files)])
    if float_abi is None:
        return target
    float_abi = choose("float ABI", float_abi, get_args(FloatAbi))
    if isinstance(target, HostTarget):
        raise UsageError(f"--float-abi is for Cortex-M targets, and {target.name} is not one")
    if float_abi != "soft" and target.fpu is None:
        raise UsageError(f"--float-abi {float_abi} needs an FPU, and {target.name} has none")
    return target.model_copy(update={"float_abi": float_abi})


def _built_in_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((firmware_root() / "targets").glob("*.toml"))}


def _read(path: Path) -> Target:
    try:
        fields = {"name": path.stem} | tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}") from error
    if fields.get("architecture") == "host":
        return validated(HostTarget, fields, path)
    return validated(CortexTarget, fields, path)
