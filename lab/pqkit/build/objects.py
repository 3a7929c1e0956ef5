"""Compiles sources to cached objects.

The compiler reports which files a source read. That list is stored under the digest of the source
and its flags, and the object under the digest of the listed files' contents as well. So a changed
header rebuilds just the sources that include it, and time stamps never make an object look fresh.
"""

import json
import os
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pqkit.build import cache
from pqkit.build.process import run_tool
from pqkit.build.toolchain import Toolchain
from pqkit.errors import BuildError

_ATTEMPTS = 3


@dataclass(frozen=True)
class Compiler:
    """A toolchain with the flags and include paths for one group of sources."""

    toolchain: Toolchain
    flags: tuple[str, ...]
    include_dirs: tuple[Path, ...] = ()
    jobs: int | None = None
    suffix: str = ".o"

    def objects(self, sources: Sequence[Path]) -> list[Path]:
        """One object for each source, in order."""
        with ThreadPoolExecutor(self.jobs or os.cpu_count()) as pool:
            return list(pool.map(self.object, sources))

    def object(self, source: Path) -> Path:
        source = source.absolute()
        folders = (source.parent, *self.include_dirs)
        # A new header can hide one further down the search path, so names count too.
        header_names = [cache.header_names(folder) for folder in folders]
        recipe = cache.key_of(self.toolchain.identity, self.flags, source, folders, header_names)
        for _ in range(_ATTEMPTS):
            key = cache.key_of(recipe, cache.content_key(source))
            found = self._look_up(key, source) or self._compile(key, source)
            if found and key == cache.key_of(recipe, cache.content_key(source)):
                return found
        raise BuildError(f"{source} or a file that it includes keeps changing during the build")

    def _compile(self, key: str, source: Path) -> Path | None:
        """None if an input was edited meanwhile, which leaves the object's origin in doubt."""
        includes = [f"-I{folder.absolute()}" for folder in self.include_dirs]
        with cache.scratch_folder() as folder:
            draft, rules, listing = folder / "draft.o", folder / "draft.d", folder / "inputs.json"
            outputs: list[str | Path] = ["-MD", "-MF", rules, "-MT", "object", "-o", draft]
            started = time.time_ns()
            run_tool(
                [*self.toolchain.compile, *self.flags, *includes, *outputs, "-c", source],
                f"compiling {source}",
            )
            inputs = [source, *_prerequisites(rules)]
            if source.suffix in (".s", ".S"):
                inputs += _assembler_includes(inputs, self.include_dirs)
            path = self._object_path(key, source, inputs)
            if any(started < each.stat().st_mtime_ns <= time.time_ns() for each in inputs):
                return None
            cache.publish(draft, path)
            listing.write_text(json.dumps([str(each) for each in inputs]), encoding="utf-8")
            cache.publish(listing, cache.location(key, listing.name))
            return path

    def _look_up(self, key: str, source: Path) -> Path | None:
        try:
            names = json.loads(cache.location(key, "inputs.json").read_bytes())
        except (OSError, ValueError):
            return None
        path = self._object_path(key, source, [Path(name) for name in names])
        return path if path.is_file() else None

    def _object_path(self, key: str, source: Path, inputs: Sequence[Path]) -> Path:
        contents = [cache.content_key(path) for path in inputs]
        return cache.location(cache.key_of(key, inputs, contents), f"{source.stem}{self.suffix}")


def _prerequisites(rules: Path) -> list[Path]:
    """Reads a make rule. Assembly that skips the preprocessor yields none."""
    if not rules.is_file():
        return []
    text = os.fsdecode(rules.read_bytes()).replace("\\\n", " ").partition(":")[2]
    words = re.findall(r"(?:\\ |\S)+", text)
    return [Path(re.sub(r"\\([ #])", r"\1", word).replace("$$", "$")).absolute() for word in words]


def _assembler_includes(inputs: Sequence[Path], include_dirs: Sequence[Path]) -> list[Path]:
    """Files read by .include and .incbin, which the preprocessor never hears of."""
    found: list[Path] = []
    pending = list(inputs)
    while pending:
        reader = pending.pop()
        for name in re.findall(rb'\.(?:include|incbin)\s+"([^"]+)"', reader.read_bytes()):
            for folder in (reader.parent, *include_dirs):
                path = (folder / os.fsdecode(name)).resolve()
                if path.is_file() and path not in found:
                    found.append(path)
                    pending.append(path)
    return found
