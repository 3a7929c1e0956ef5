"""Reads files however the user's editor or system saved them, and writes results."""

import codecs
import gzip
import io
import os
import secrets
import shutil
import tomllib
import zlib
from pathlib import Path
from typing import Any

from pqkit.errors import UsageError
from pqkit.names import plain_keys

_GZIP_MAGIC = b"\x1f\x8b"
_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, limit: int | None = None) -> str:
    """The text of a plain or gzipped file in any usual encoding, with plain line feeds.

    `limit` is the most bytes that it may hold, packed or unpacked.
    """
    try:
        with path.open("rb") as stream:
            data = _read(stream, limit, path)
        if data.startswith(_GZIP_MAGIC):
            data = _read(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, path)
        text = _decode(data)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UsageError(f"{path} is a damaged or truncated gzip file: {error}") from error
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not valid {error.encoding} text: {error.reason}") from error
    if "\0" in text:
        raise UsageError(f"{path} is not a text file")
    # Joining files leaves byte order marks in the middle, and DOS tools end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    """With `plain_keys` at every depth."""
    text = read_text(path)
    try:
        return _plain_table(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        # Text from a web page has these, and an editor shows them as plain spaces.
        hint = ". Replace its no-break spaces (U+00A0) with plain ones" if "\xa0" in text else ""
        raise UsageError(f"{path} is not valid TOML: {error}{hint}") from error


def _plain_table(table: dict[str, Any]) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [plain(each) for each in value]
        return _plain_table(value) if isinstance(value, dict) else value

    return {key: plain(value) for key, value in plain_keys(table).items()}


def _read(stream: io.BufferedIOBase, limit: int | None, path: Path) -> bytes:
    data = stream.read(-1 if limit is None else limit + 1)
    if limit is not None and len(data) > limit:
        raise UsageError(f"{path} is too large: the limit is {limit:,} bytes")
    return data


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Our formats all start with ASCII, whose zero byte gives away UTF-16 that has no mark.
    if len(data) >= 2 and data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def is_stream(path: Path) -> bool:
    """Whether it is a pipe or the like of /dev/stdout, which cannot take back what it was given."""
    return path.parent in _STREAM_FOLDERS or path.is_fifo() or path.is_char_device()


def write_bytes(path: Path, data: bytes) -> None:
    """Writes a result, making its folder if need be. No reader ever sees a part of a file."""
    try:
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f".pqkit-{secrets.token_hex(8)}"
    try:
        draft.write_bytes(data)
        if path.exists():
            # A rename would get round the file's own protection.
            path.open("ab").close()
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
