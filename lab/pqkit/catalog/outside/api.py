"""Finds how a folder spells the NIST API."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pqkit.catalog.outside.recipe import code_of, files_in
from pqkit.errors import UsageError

API_HEADER = "api.h"

Kind = Literal["kem", "signature"]

SIZE_MACROS: dict[Kind, dict[str, str]] = {
    "kem": {
        "public_key": "CRYPTO_PUBLICKEYBYTES",
        "secret_key": "CRYPTO_SECRETKEYBYTES",
        "ciphertext": "CRYPTO_CIPHERTEXTBYTES",
        "shared_secret": "CRYPTO_BYTES",
    },
    "signature": {
        "public_key": "CRYPTO_PUBLICKEYBYTES",
        "secret_key": "CRYPTO_SECRETKEYBYTES",
        "signature": "CRYPTO_BYTES",
    },
}

_KEYPAIR = re.compile(r"\b(\w*?)crypto_(kem|sign)_keypair\s*\(")
_DECLARED_KEYPAIR = re.compile(r"\bint\s+(\w*?)crypto_(kem|sign)_keypair\s*\(")
_SIZE_DEFINITION = re.compile(r"#\s*define\s+(\w*)CRYPTO_PUBLICKEYBYTES\b")
_ALGORITHM_NAME = re.compile(r'#\s*define\s+\w*CRYPTO_ALGNAME\s+"([^"\n]+)"\s*$', re.MULTILINE)
_INCLUDED = re.compile(r'#\s*include\s*["<]([^">]+)')
_OPEN_DEFINITION = re.compile(r"crypto_sign_open\s*\(([^;(){}]*)\)\s*\{")
_RANDOMBYTES = re.compile(r"\b(?:int|void)\s+randombytes\s*\([^;(){},]*,([^;(){}]*)\)\s*;")
_WIDE_TYPE = re.compile(r"long\s+long|uint64")


@dataclass(frozen=True)
class Api:
    kind: Kind
    function_prefix: str
    size_prefix: str
    prototypes: Path | None
    """The header that declares the functions. A SUPERCOP folder has none."""
    wide_lengths: bool
    """Where no header declares them: whether lengths are unsigned long long, and not size_t."""
    algorithm_name: str | None
    """CRYPTO_ALGNAME, where the headers give it just one plain value."""

    @classmethod
    def read(cls, folder: Path) -> Self:
        reached = reached_headers([API_HEADER], [folder]).values()
        headers = {path: code_of(path) for path in (*reached, *files_in(folder, (".h",)))}
        sources = "\n".join(map(code_of, files_in(folder, (".c",))))
        prototypes = next((path for path, text in headers.items() if _KEYPAIR.search(text)), None)
        text = headers[prototypes] if prototypes else sources
        keypair = _DECLARED_KEYPAIR.search(text) or _KEYPAIR.search(text)
        all_headers = "\n".join(headers.values())
        if keypair:
            prefix, is_kem = keypair[1], keypair[2] == "kem"
        elif re.search(r"crypto_(kem|sign)_keypair|CRYPTO_PUBLICKEYBYTES", all_headers):
            # The functions are named by macros, or written in assembly.
            prefix, is_kem = "", "CRYPTO_CIPHERTEXTBYTES" in all_headers
        else:
            raise UsageError(
                f"{folder} does not have the NIST API: it names neither crypto_kem_keypair nor "
                "crypto_sign_keypair"
            )
        size_prefixes = _SIZE_DEFINITION.findall(all_headers)
        names = set(_ALGORITHM_NAME.findall(all_headers))
        opening = _OPEN_DEFINITION.search(sources)
        return cls(
            kind="kem" if is_kem else "signature",
            function_prefix=prefix,
            size_prefix=prefix if prefix in size_prefixes else min(size_prefixes, default=""),
            prototypes=prototypes,
            wide_lengths=not opening or bool(_WIDE_TYPE.search(opening[1])),
            algorithm_name=names.pop() if len(names) == 1 else None,
        )


def takes_wide_random_length(folders: Sequence[Path]) -> bool:
    """Whether the first declaration of randombytes has an unsigned long long length. On a 32-bit
    machine that is another call than the one with size_t."""
    headers = [path for folder in folders for path in files_in(folder, (".h",))]
    headers.sort(key=lambda path: path.name not in ("randombytes.h", "rng.h"))
    for path in (*headers, *files_in(folders[0], (".c",))):
        if declaration := _RANDOMBYTES.search(code_of(path)):
            return bool(_WIDE_TYPE.search(declaration[1]))
    return True


def reached_headers(names: Sequence[str], folders: Sequence[Path]) -> dict[str, Path]:
    """The named headers and all that they include, as far as these folders hold them."""
    found: dict[str, Path] = {}
    pending = list(names)
    for name in pending:
        paths = (folder / name for folder in folders)
        inside = ".." not in name and not Path(name).is_absolute()
        if inside and name not in found and (path := next(filter(Path.is_file, paths), None)):
            found[name] = path
            for included in _INCLUDED.findall(code_of(path)):
                pending += [str(Path(name).parent / included), included]
    return found
