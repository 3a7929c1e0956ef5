"""Links objects into cached programs and shared libraries."""

from collections.abc import Sequence
from pathlib import Path

from pqkit.build import cache
from pqkit.build.objects import Compiler
from pqkit.build.process import run_tool
from pqkit.build.toolchain import Toolchain, host_toolchain


def link(toolchain: Toolchain, name: str, arguments: Sequence[str | Path]) -> Path:
    """Every file among `arguments` must come from the cache, so its path vouches for its bytes."""
    return cache.cached_file(
        cache.key_of(toolchain.identity, arguments),
        name,
        lambda output: run_tool([*toolchain.link, *arguments, "-o", output], f"linking {name}"),
    )


def host_library(
    name: str,
    sources: Sequence[Path],
    include_dirs: Sequence[Path] = (),
    flags: Sequence[str] = (),
    *,
    cc: str | None = None,
) -> Path:
    """An optimised shared library for this machine. `flags` go to both compiler and linker."""
    toolchain = host_toolchain(cc)
    libraries = [flag for flag in flags if flag.startswith(("-l", "-Wl,"))]
    others = [flag for flag in flags if flag not in libraries]
    compiler = Compiler(toolchain, ("-std=c11", "-O2", "-fPIC", *others), tuple(include_dirs))
    objects = compiler.objects(sources)
    return link(toolchain, f"lib{name}.so", ["-shared", "-O2", *others, *objects, *libraries])
