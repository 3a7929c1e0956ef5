"""Joins an image and its signature into the slot that slot.h describes."""

import argparse
from pathlib import Path

SLOT_BYTES = 1 << 20
HEADER_BYTES = 4096
SIGNATURE_BYTES = 3309
SHORTEST_IMAGE = 8


def pack(image: bytes, signature: bytes) -> bytes:
    longest = SLOT_BYTES - HEADER_BYTES
    if not SHORTEST_IMAGE <= len(image) <= longest:
        raise ValueError(
            f"the image has {len(image):,} bytes; the slot takes {SHORTEST_IMAGE} to {longest:,}"
        )
    if len(signature) != SIGNATURE_BYTES:
        raise ValueError(
            f"the signature has {len(signature):,} bytes, and ML-DSA-65's have {SIGNATURE_BYTES:,}"
        )
    header = len(image).to_bytes(4, "little") + signature
    return header.ljust(HEADER_BYTES, b"\xff") + image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("image", "signature", "slot"):
        parser.add_argument(name, type=Path)
    paths = parser.parse_args()
    try:
        paths.slot.write_bytes(pack(paths.image.read_bytes(), paths.signature.read_bytes()))
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
