"""Replaces the files of an earlier export in a folder that the user may share, and loses none.

A record lists what was written, in the form of sha256sum. Only a file that is on it and unchanged
is ever replaced or removed.
"""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pqkit.errors import UsageError
from pqkit.files import read_text, write_bytes

RECORD_NAME = "pqkit.sha256"

_MOST_NAMED = 5


def replace_files(folder: Path, texts: Mapping[str, str]) -> None:
    """`texts` is by relative path. If one of the user's files is in the way, nothing is touched."""
    try:
        _replace(folder, texts)
    except OSError as error:
        raise UsageError(f"cannot write {error.filename or folder}: {error.strerror}") from error


def _replace(folder: Path, texts: Mapping[str, str]) -> None:
    old, new = _read_record(folder), {name: _digest(text) for name, text in texts.items()}
    present = {name: _digest_of(folder / name) for name in old | new if (folder / name).exists()}
    # An edited source that is no longer wanted counts too: the project would go on compiling it.
    in_the_way = [
        name for name, now in present.items() if now not in (old.get(name), new.get(name))
    ]
    parents = {parent for name in new for parent in Path(name).parents}
    in_the_way += [parent.as_posix() for parent in parents if (folder / parent).is_file()]
    if in_the_way:
        more = len(in_the_way) - _MOST_NAMED
        named = ", ".join(sorted(in_the_way)[:_MOST_NAMED]) + (f" and {more} more" * (more > 0))
        raise UsageError(
            f"{folder} holds files that were edited, or that no source export wrote: {named}. "
            "Nothing was changed; move them away, or choose another folder"
        )

    for name in present.keys() - new.keys():
        (folder / name).unlink()
        with suppress(OSError):  # at the first folder that holds something else
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    for name, text in texts.items():
        if present.get(name) != new[name]:  # the others keep their times, and are not recompiled
            write_bytes(folder / name, text.encode())
    record = "".join(f"{digest}  {name}\n" for name, digest in sorted(new.items()))
    write_bytes(folder / RECORD_NAME, record.encode())


def _read_record(folder: Path) -> dict[str, str]:
    path = folder / RECORD_NAME
    record = {}
    for number, line in enumerate(read_text(path).split("\n") if path.exists() else (), 1):
        if not line.strip():
            continue
        found = re.fullmatch(r"([0-9a-fA-F]{64}) +(\w[\w.-]*(?:/\w[\w.-]*)*)", line.strip())
        if found is None:
            raise UsageError(f"{path}:{number}: not a digest and a path within the folder")
        record[found[2]] = found[1].lower()
    return record


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _digest_of(path: Path) -> str:
    """Other line ends or a byte order mark are no edit. What is not text matches no digest."""
    try:
        return _digest(read_text(path))
    except UsageError:
        return ""
