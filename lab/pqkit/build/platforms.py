"""How code is compiled and linked for each kind of target."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pqkit.build import cache
from pqkit.build.link import link
from pqkit.build.objects import Compiler
from pqkit.build.toolchain import Toolchain, arm_toolchain, host_toolchain
from pqkit.catalog import CortexTarget, HostTarget, Implementation, Target
from pqkit.names import choose
from pqkit.paths import firmware_root

OPTIMISATION_LEVELS = ("0", "1", "2", "3", "s")

_COMMON_FLAGS = ("-g", "-ffunction-sections", "-fdata-sections")


@dataclass(frozen=True)
class Platform(ABC):
    """A target with a toolchain and its options."""

    target: Target
    toolchain: Toolchain
    opt: str | None
    jobs: int | None

    def optimisation(self, implementation: Implementation) -> str:
        return self.opt or ("s" if implementation.variant == "small" else "2")

    def compiler(self, flags: Sequence[str], include_dirs: Sequence[Path] = ()) -> Compiler:
        all_flags = (*self._machine_flags(), *_COMMON_FLAGS, *flags, *self.target.flags)
        return Compiler(self.toolchain, all_flags, tuple(include_dirs), self.jobs)

    def objects(self, implementation: Implementation) -> list[Path]:
        """One object for each of the implementation's sources, in order."""
        flags = (f"-O{self.optimisation(implementation)}", *implementation.flags)
        compiler = self.compiler(flags, implementation.include_dirs)
        hashing = [path for path in implementation.sources if path in implementation.hash_sources]
        others = [path for path in implementation.sources if path not in hashing]
        # The linker script gathers hash code by this suffix.
        objects = replace(compiler, suffix=".hash.o").objects(hashing) + compiler.objects(others)
        by_source = dict(zip(hashing + others, objects, strict=True))
        return [by_source[path] for path in implementation.sources]

    def exported(self, compiled: bytes) -> bytes:
        """An object as it goes into an archive for other projects."""
        return compiled

    @abstractmethod
    def _machine_flags(self) -> Sequence[str]: ...

    @abstractmethod
    def harness_source(self) -> Path:
        """The request loop."""

    @abstractmethod
    def link_image(self, name: str, objects: Sequence[Path]) -> Path:
        """Links a program whose objects include the harness."""

    @abstractmethod
    def link_alone(self, name: str, objects: Sequence[Path], symbols: Sequence[str]) -> Path | None:
        """An ELF file of `symbols` and just what they need; None where there is no such thing."""


@dataclass(frozen=True)
class CortexPlatform(Platform):
    target: CortexTarget

    def _core_flags(self) -> list[str]:
        target = self.target
        fpu = [] if target.float_abi == "soft" else [f"-mfpu={target.fpu}"]
        return [f"-mcpu={target.cpu}", "-mthumb", f"-mfloat-abi={target.float_abi}", *fpu]

    def _machine_flags(self) -> Sequence[str]:
        if self.toolchain.is_clang:
            # Call memcpy by its plain name and size enums as Arm GCC does, so that the objects
            # link into a project of either compiler. Like GCC, keep no frame pointer.
            family = ["-meabi", "gnu", "-fshort-enums", "-fomit-frame-pointer"]
        else:
            # Freestanding headers need no newlib; -fbuiltin keeps small copies inline all the same.
            family = ["-ffreestanding", "-fbuiltin"]
        return [*self._core_flags(), *family, "-isystem", str(firmware_root() / "libc" / "include")]

    def exported(self, compiled: bytes) -> bytes:
        # Clang cannot be told to omit this empty section, which means nothing on bare metal. Once
        # GNU ld has seen one, it warns of every object without one, newlib's included.
        return compiled.replace(b".note.GNU-stack\0", b".note.no-effect\0")

    def harness_source(self) -> Path:
        return firmware_root() / "harness" / "cortex_m.S"

    def link_image(self, name: str, objects: Sequence[Path]) -> Path:
        return self._link(name, objects, ["pqkit_harness_reset", "pqkit_harness_vectors"])

    def link_alone(self, name: str, objects: Sequence[Path], symbols: Sequence[str]) -> Path:
        return self._link(name, objects, symbols)

    def _link(self, name: str, objects: Sequence[Path], roots: Sequence[str]) -> Path:
        libc = self.compiler(["-Os", "-fno-builtin"]).objects([firmware_root() / "libc/string.c"])
        options = ["--gc-sections", f"--entry={roots[0]}", *(f"--undefined={s}" for s in roots)]
        inputs: list[str | Path] = ["-T", self._linker_script(), *objects, *libc]
        if self.toolchain.is_clang:
            return link(self.toolchain, f"{name}.elf", [*options, *inputs])
        driver = [*self._core_flags(), "-nostdlib", *(f"-Wl,{option}" for option in options)]
        return link(self.toolchain, f"{name}.elf", [*driver, *inputs, "-lgcc"])

    def _linker_script(self) -> Path:
        flash, ram = self.target.flash, self.target.ram
        memory = (
            "MEMORY\n{\n"
            f"    FLASH (rx) : ORIGIN = {flash.base:#x}, LENGTH = {flash.size:#x}\n"
            f"    RAM (rw) : ORIGIN = {ram[0].base:#x}, LENGTH = {ram[-1].end - ram[0].base:#x}\n"
            "}\n"
        )
        sections = (firmware_root() / "harness" / "cortex_m.ld").read_text(encoding="utf-8")
        return cache.cached_text("image.ld", memory + sections)


@dataclass(frozen=True)
class HostPlatform(Platform):
    target: HostTarget

    def _machine_flags(self) -> Sequence[str]:
        return ["-fPIC"]

    def harness_source(self) -> Path:
        return firmware_root() / "harness" / "host.c"

    def link_image(self, name: str, objects: Sequence[Path]) -> Path:
        # Binding late would run the dynamic linker inside a call, and add to its stack and time.
        bind_now = ["-Wl,-z,now"] if sys.platform == "linux" else []
        arguments = ["-O2", "-g", "-pthread", *bind_now, *self.target.flags]
        return link(self.toolchain, name, [*arguments, *objects])

    def link_alone(self, name: str, objects: Sequence[Path], symbols: Sequence[str]) -> Path | None:
        if sys.platform != "linux":
            return None
        exports = cache.cached_text("exports.map", f"{{ global: {';'.join(symbols)}; local: *; }};")
        options = ["-Wl,--gc-sections", "-Xlinker", f"--version-script={exports}"]
        return link(self.toolchain, f"{name}.so", ["-shared", "-nostdlib", *options, *objects])


def platform_for(
    target: Target, cc: str | None = None, opt: str | None = None, jobs: int | None = None
) -> Platform:
    if opt is not None:
        opt = choose("optimisation level", opt.lstrip("-").removeprefix("O"), OPTIMISATION_LEVELS)
    if isinstance(target, HostTarget):
        return HostPlatform(target, host_toolchain(cc), opt, jobs)
    return CortexPlatform(target, arm_toolchain(cc), opt, jobs)
