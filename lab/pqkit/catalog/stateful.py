"""The names of the LMS, HSS, XMSS and XMSS^MT sets, and what the library takes for each."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

from pqkit.errors import UsageError
from pqkit.names import fold

Family = Literal["lms", "hss", "xmss", "xmssmt"]

LMS_HEIGHTS = (5, 10, 15, 20, 25)
LMS_WIDTHS = (1, 2, 4, 8)
MAX_HSS_LEVELS = 8
MAX_SIGNING_HEIGHT = 60

# Each table is in the order of the standards' type codes.
_LMS_HASHES = (("sha256", 32), ("sha256", 24), ("shake256", 32), ("shake256", 24))
_XMSS_HASHES = {
    ("sha256", 32): "sha2",
    ("sha512", 64): "sha2",
    ("shake128", 32): "shake",
    ("shake256", 64): "shake",
    ("sha256", 24): "sha2",
    ("shake256", 32): "shake256",
    ("shake256", 24): "shake256",
}
_XMSS_SHAPES = ((10, 1), (16, 1), (20, 1))
_XMSSMT_SHAPES = ((20, 2), (20, 4), (40, 2), (40, 4), (40, 8), (60, 3), (60, 6), (60, 12))
_FIRST_LMS_TYPE = 5


@dataclass(frozen=True)
class Level:
    height: int
    width: int
    """The bits in a Winternitz digit."""


@dataclass(frozen=True)
class Parameters:
    scheme: Literal["lms", "xmss"]
    hash: str
    n: int
    levels: tuple[Level, ...]
    """From the top."""

    @property
    def family(self) -> Family:
        if len(self.levels) == 1:
            return self.scheme
        return "hss" if self.scheme == "lms" else "xmssmt"

    @property
    def height(self) -> int:
        return sum(level.height for level in self.levels)

    @property
    def name(self) -> str:
        if self.scheme == "lms":
            shape = "-".join(f"h{level.height}-w{level.width}" for level in self.levels)
            return f"{self.family}-{self.hash.replace('shake256', 'shake')}-m{self.n}-{shape}"
        layers = f"-{len(self.levels)}" if self.family == "xmssmt" else ""
        return f"{self.family}-{_XMSS_HASHES[self.hash, self.n]}-{self.height}{layers}-{8 * self.n}"

    def symbol(self, function: str) -> str:
        """The library's name for one of the functions of pqkit/stateful.h."""
        is_mt = self.family == "xmssmt" and function in ("verify", "verify_init")
        return f"pqkit_{self.scheme}_{self.hash}_{'mt_' if is_mt else ''}{function}"

    def packed(self) -> bytes:
        """The bytes of a pqkit_lms_parameters or a pqkit_xmss_parameters."""
        if self.scheme == "xmss":
            return bytes([self.n, self.height, len(self.levels)])
        pairs = b"".join(bytes([level.height, level.width]) for level in self.levels)
        return bytes([self.n, len(self.levels)]) + pairs.ljust(2 * MAX_HSS_LEVELS, b"\0")


def lms_sets() -> Iterator[Parameters]:
    for (function, n), height, width in product(_LMS_HASHES, LMS_HEIGHTS, LMS_WIDTHS):
        yield Parameters("lms", function, n, (Level(height, width),))


def xmss_sets(family: Family) -> Iterator[Parameters]:
    """In the order of their identifiers, which start at 1."""
    shapes = _XMSSMT_SHAPES if family == "xmssmt" else _XMSS_SHAPES
    for (function, n), (height, layers) in product(_XMSS_HASHES, shapes):
        yield Parameters("xmss", function, n, (Level(height // layers, 4),) * layers)


def parse(name: str) -> Parameters | None:
    """The set that a name stands for, if any. HSS takes any levels: hss-sha256-m32-h10-w4-h5-w8."""
    folded = fold(name).replace("^", "")
    match = re.fullmatch(r"(?:lms|hss)(sha256|shake)m(24|32)((?:h\d{1,2}w\d)+)", folded)
    if match is None:
        known = (*xmss_sets("xmss"), *xmss_sets("xmssmt"))
        return next((each for each in known if fold(each.name) == folded), None)
    levels = tuple(Level(int(h), int(w)) for h, w in re.findall(r"h(\d+)w(\d)", match[3]))
    found = Parameters("lms", match[1].replace("shake", "shake256"), int(match[2]), levels)
    if any(each.height not in LMS_HEIGHTS or each.width not in LMS_WIDTHS for each in levels):
        raise UsageError(f"'{name}': h is 5, 10, 15, 20 or 25, and w is 1, 2, 4 or 8")
    if len(levels) > MAX_HSS_LEVELS or found.height > MAX_SIGNING_HEIGHT:
        raise UsageError(
            f"'{name}': a key has at most {MAX_HSS_LEVELS} levels, "
            f"whose heights add up to at most {MAX_SIGNING_HEIGHT}"
        )
    return found


def of_public_key(family: Family, key: bytes) -> Parameters | None:
    """The set that a public key names. An HSS key, or a bare LMS one, names only its top tree."""
    if family in ("xmss", "xmssmt"):
        found = dict(enumerate(xmss_sets(family), 1)).get(int.from_bytes(key[:4]))
        return found if found and len(key) == 4 + 2 * found.n else None
    bare = key[len(key) % 8 :] if len(key) % 8 == 4 else key
    for index, (function, n) in enumerate(_LMS_HASHES):
        for (i, height), (j, width) in product(enumerate(LMS_HEIGHTS), enumerate(LMS_WIDTHS)):
            types = struct.pack(">II", _FIRST_LMS_TYPE + 5 * index + i, 1 + 4 * index + j)
            if len(bare) == 24 + n and bare.startswith(types):
                return Parameters("lms", function, n, (Level(height, width),))
    return None
