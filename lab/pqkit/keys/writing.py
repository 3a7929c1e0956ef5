"""The forms in which keys are written, and files that spare what must not be lost."""

import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pqkit import files
from pqkit.errors import UsageError
from pqkit.keys import der, falcon, kems, pem
from pqkit.keys.algorithms import Stateless, oid_of
from pqkit.keys.reading import holds_private_key, read_start
from pqkit.keys.records import PrivateKey, PublicKey
from pqkit.keys.state_file import sync

PRIVATE_FORMATS = ("pem", "der")
PUBLIC_FORMATS = ("pem", "der", "raw", "c")
FORMS = ("seed", "expanded", "both")
STANDARD_STREAM = Path("-")

_OWNER_ONLY = 0o600
_BYTES_A_LINE = 12


def encode_private(key: PrivateKey, form: str, file_format: str) -> bytes:
    if key.algorithm.family == "slh-dsa":
        inner = key.expanded
    elif key.algorithm.family == "falcon":
        inner = falcon.encode(key)
    elif key.algorithm.family in kems.FAMILIES:
        inner = kems.encode_private(key)
    else:
        seed = None if form == "expanded" else key.seed
        inner = der.encode_forms(seed, None if form == "seed" else key.expanded)
    encoded = der.encode_private(oid_of(key.algorithm), inner)
    return pem.armoured("PRIVATE KEY", encoded) if file_format == "pem" else encoded


def encode_public(key: PublicKey, file_format: str, c_name: str) -> bytes:
    if file_format == "raw":
        return key.raw
    if file_format == "c":
        return _c_header(key, c_name).encode()
    algorithm = key.algorithm
    inner = (
        kems.encode_public(algorithm, key.raw) if isinstance(algorithm, Stateless) else key.framed
    )
    encoded = der.encode_public(oid_of(algorithm), inner)
    return pem.armoured("PUBLIC KEY", encoded) if file_format == "pem" else encoded


def _c_header(key: PublicKey, name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise UsageError(f"--name takes a C identifier, and '{name}' is not one")
    starts = range(0, len(key.raw), _BYTES_A_LINE)
    rows = [" ".join(f"0x{byte:02x}," for byte in key.raw[i : i + _BYTES_A_LINE]) for i in starts]
    guard = f"PQKIT_KEY_{name.upper()}_H"
    return "\n".join(
        [
            f"/* A public key of {key.name}, written by pqkit pubkey.",
            f" * SHA-256 of the array: {hashlib.sha256(key.raw).hexdigest()} */",
            f"#ifndef {guard}\n#define {guard}\n",
            "#include <stdint.h>\n",
            f"static const uint8_t {name}[{len(key.raw)}] = {{",
            *(f"    {row}" for row in rows),
            "};\n\n#endif\n",
        ]
    )


def is_stream(path: Path) -> bool:
    return path == STANDARD_STREAM or files.is_stream(path)


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Before any work, since a signature that cannot be written has still used up its index."""
    for number, path in enumerate(outputs):
        if any(_same(path, other) for other in outputs[:number]):
            raise UsageError(f"{path} is named for two outputs")
        if is_stream(path):
            continue
        with _explaining(path):
            if any(_same(path, other) for other in inputs if other != STANDARD_STREAM):
                raise UsageError(f"{path} is an input too, and is not overwritten")
            if path.is_file() and holds_private_key(read_start(path)):
                raise UsageError(f"{path} holds a private key, and is not overwritten")
        check_writable(path)


def check_new_key(path: Path, force: bool) -> None:
    if not is_stream(path):
        if os.path.lexists(path) and not force:
            raise UsageError(
                f"{path} already exists; --force overwrites it, and loses what it holds"
            )
        check_writable(path)


def check_writable(path: Path) -> None:
    with _explaining(path):
        real = Path(os.path.realpath(path))
        real.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=real.parent).close()
        with suppress(FileNotFoundError):
            os.close(os.open(real, os.O_WRONLY))


def write_public(path: Path, data: bytes) -> None:
    if path == STANDARD_STREAM:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        files.write_bytes(path, data)


def write_secret(path: Path, data: bytes, *, overwrite: bool) -> None:
    """Nobody else can read it at any moment, and it has reached the disk on return."""
    if is_stream(path):
        write_public(path, data)
        return
    with _explaining(path):
        real = Path(os.path.realpath(path))
        if overwrite:
            descriptor, name = tempfile.mkstemp(dir=real.parent, prefix=".pqkit-")
            made = Path(name)
        else:
            made = path
            descriptor = os.open(made, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _OWNER_ONLY)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                sync(descriptor)
            if overwrite:
                made.replace(real)
        except BaseException:
            made.unlink(missing_ok=True)
            raise
    # Not every file system can sync a folder.
    with suppress(OSError):
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other) and not one.is_char_device()
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error
