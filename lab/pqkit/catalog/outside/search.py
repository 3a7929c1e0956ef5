"""Finds the implementations at or below a path."""

import os
from pathlib import Path

from pqkit.catalog.outside.api import API_HEADER
from pqkit.errors import UsageError

# From the top of a pqm4 checkout to mupq/pqclean/crypto_kem/SCHEME/VARIANT.
_DEEPEST = 5


def existing_folder(path: Path) -> Path:
    """The absolute path. Its last part keeps its name, even if that is a link."""
    path = path.expanduser()
    if not path.is_dir():
        problem = "is not a folder" if path.exists() else "does not exist"
        raise UsageError(f"{path} {problem}")
    return path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name


def implementations_at(path: Path) -> list[Path]:
    """The folder itself if it has an api.h, else all that do below it."""
    found = _search(existing_folder(path), _DEEPEST)
    if not found:
        raise UsageError(
            f"{path} is not an implementation: there is no {API_HEADER} in or below it"
        )
    return found


def _search(folder: Path, depth: int) -> list[Path]:
    if os.path.lexists(folder / API_HEADER):
        return [folder]
    children = sorted(folder.glob("[!.]*/")) if depth else []
    return [path for child in children if child.is_dir() for path in _search(child, depth - 1)]
