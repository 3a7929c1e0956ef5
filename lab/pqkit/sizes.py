"""Amounts as people write them: 16384, 16K, 1.5 MiB, 0x4000, 0.5%."""

import re
from fractions import Fraction

from pqkit.errors import UsageError

_SIZE = re.compile(r"(\d[\d,_]*(?:\.\d+)?)\s*(?:([kmg])i?)?(?:b|bytes?)?", re.IGNORECASE)
_LARGEST = 1 << 40


def parse_size(size: int | str, flag: str, least: int = 0) -> int:
    """K is 1,024, and M is 1,024 K."""
    text, value = str(size).strip(), -1
    if re.fullmatch(r"0x[0-9a-f]{1,12}", text, re.IGNORECASE):
        value = int(text, 16)
    elif (found := _SIZE.fullmatch(text)) and re.fullmatch(
        r"\d{1,15}([,_]\d{3})*(\.\d+)?", found[1]
    ):
        unit = 1024 ** (1 + "kmg".index(found[2].lower())) if found[2] else 1
        value = int(float(re.sub("[,_]", "", found[1])) * unit)
    if not least <= value <= _LARGEST:
        raise UsageError(
            f"{flag} takes a size such as 16K or 4096, of at least {least}; not '{text}'"
        )
    return value


def parse_percentage(percent: float | str, flag: str) -> Fraction:
    text = percent if isinstance(percent, str) else f"{percent:.12f}".rstrip("0").removesuffix(".")
    number = text.strip().removesuffix("%").rstrip()
    if not re.fullmatch(r"[0-9]{1,20}(\.[0-9]{0,20})?|\.[0-9]{1,20}", number):
        raise UsageError(f"{flag} takes a percentage such as 2 or 0.5, not '{text}'")
    return Fraction(number)
