"""A store of files, each named by a digest of everything that went into it.

A file is made in a scratch folder and renamed into place when whole. So readers need no lock, an
interrupted build leaves nothing that could be taken for a result, and two builders that race
merely do the same work twice.
"""

import hashlib
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pqkit.errors import UsageError
from pqkit.paths import cache_root

Value = TypeVar("Value")

# A file system may stamp two changes alike if they are closer together than this.
_SETTLED_NANOSECONDS = 3_000_000_000
_remembered: dict[tuple[Callable[[Path], Any], Path], tuple[tuple[int, ...], Any]] = {}


def _while_unchanged(read: Callable[[Path], Value], path: Path) -> Value:
    """Within one process. It goes by the time of the last change, which nobody can set back."""
    status = path.stat()
    stamp = (status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino, status.st_dev)
    known, value = _remembered.get((read, path), ((), None))
    if known != stamp:
        is_settled = time.time_ns() - status.st_ctime_ns > _SETTLED_NANOSECONDS
        value = read(path)
        if is_settled:
            _remembered[read, path] = stamp, value
    result: Value = value
    return result


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _headers(folder: Path) -> list[str]:
    return sorted(name for name in os.listdir(folder) if name.endswith(".h"))  # noqa: PTH208


def header_names(folder: Path) -> list[str]:
    try:
        return _while_unchanged(_headers, folder)
    except OSError:
        return []


def key_of(*parts: object) -> str:
    """A digest of strings, numbers, paths and nested lists of them."""
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def content_key(path: Path) -> str:
    """A digest of a file's bytes. A file that cannot be read matches none that can."""
    try:
        return _while_unchanged(_digest, path)
    except OSError:
        return "unreadable"


def location(key: str, name: str) -> Path:
    return cache_root() / "files" / key[:2] / key[2:] / name


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder on the cache's file system, from which `publish` can rename."""
    parent = cache_root() / "scratch"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        folder = tempfile.TemporaryDirectory(dir=parent)
    except OSError as error:
        raise UsageError(
            f"cannot write to the cache {cache_root()}: {error.strerror}. "
            "Set PQKIT_CACHE to a writable folder."
        ) from error
    with folder as name:
        yield Path(name)


def publish(draft: Path, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return draft.replace(path)


def cached_file(key: str, name: str, make: Callable[[Path], object]) -> Path:
    """The file stored under `key`. If there is none, `make` writes it at the path it is given."""
    path = location(key, name)
    if path.is_file():
        return path
    with scratch_folder() as folder:
        make(folder / name)
        return publish(folder / name, path)


def cached_text(name: str, text: str) -> Path:
    """Stores generated source at a path that depends only on its content."""
    return cached_file(key_of(text), name, lambda path: path.write_text(text, encoding="utf-8"))
