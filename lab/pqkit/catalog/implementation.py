"""What the later stages know of a piece of code, wherever it came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Interface:
    """How the lab reaches the code: its names for things, mapped to the code's own."""

    functions: Mapping[str, str]
    """Linker symbols."""
    constants: Mapping[str, str]
    """C expressions, evaluated in the image with `Implementation.headers` included."""


@dataclass(frozen=True)
class Implementation:
    name: str
    variant: str
    sizes: Mapping[str, int]
    interface: Interface
    sources: tuple[Path, ...]
    hash_sources: frozenset[Path]
    """Those of `sources` whose cycles count as hashing."""
    include_dirs: tuple[Path, ...]
    headers: tuple[str, ...]
    flags: tuple[str, ...]

    def extended(
        self,
        *,
        sources: Iterable[Path] = (),
        functions: Iterable[str] = (),
        include_dirs: Iterable[Path] = (),
        flags: Iterable[str] = (),
    ) -> Self:
        """The same with more code, and more global functions that a session can call by name.

        This is how tests reach private kernels.
        """
        callable_functions = {**self.interface.functions, **{name: name for name in functions}}
        return replace(
            self,
            sources=(*self.sources, *(path.absolute() for path in sources)),
            interface=replace(self.interface, functions=callable_functions),
            include_dirs=(*self.include_dirs, *(path.absolute() for path in include_dirs)),
            flags=(*self.flags, *flags),
        )
