"""Sizes as people write them: 16384, 16K, 1.5 MiB, 0x4000."""

import re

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
