"""The text form of keys (RFC 7468), read as leniently as people save it."""

import base64
import binascii
import re
from dataclasses import dataclass

from pqkit.keys.records import Unusable

ENCRYPTED = "is an encrypted private key. Decrypt it first: openssl pkey -in FILE -out PLAIN"

_BEGIN = re.compile(rb"-{5}BEGIN ([A-Z0-9 #.-]{1,60}?) ?-{5}", re.IGNORECASE)
# Besides white space: line ends as JSON and shell variables spell them, the quoting of an e-mail,
# and the no-break spaces of a web page.
_FILLING = re.compile(rb"\s|\\[rn]|>|\xc2?\xa0")


@dataclass(frozen=True)
class Block:
    label: str
    rest: bytes
    """What follows its first line, up to the next block."""

    def der(self) -> bytes:
        body, end, _ = self.rest.partition(b"-----")
        if b"ENCRYPTED" in body and b"Proc-Type" in body:
            raise Unusable(ENCRYPTED)
        if not end:
            raise Unusable(f"is truncated: it has no line -----END {self.label}-----")
        try:
            return base64.b64decode(_FILLING.sub(b"", body), validate=True)
        except binascii.Error as error:
            raise Unusable(
                f"is damaged or truncated: its {self.label} is not valid Base64 ({error})"
            ) from None


def blocks(data: bytes) -> list[Block]:
    """PEM is ASCII, so without its zero bytes UTF-16 is the same, and a BOM is just text around."""
    _, *parts = _BEGIN.split(data.replace(b"\0", b""))
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [Block(label.decode().upper(), rest) for label, rest in pairs]


def armoured(label: str, der: bytes) -> bytes:
    text = base64.b64encode(der).decode()
    lines = [text[start : start + 64] for start in range(0, len(text), 64)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()
