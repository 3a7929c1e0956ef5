"""Puts an image into a board's flash, and makes sure that the board is the one described."""

from contextlib import suppress

from pqkit.catalog import CortexTarget
from pqkit.device.remote.client import Client, Refusal
from pqkit.device.remote.descriptions import FlashRegion
from pqkit.device.remote.packets import escaped
from pqkit.errors import DeviceError, UsageError

# Erasing a megabyte of an STM32F4 may take 32 seconds, and some servers do all at the last packet.
_FLASH_SECONDS = 300
_COMPARED_BYTES = 4096


def load(client: Client, target: CortexTarget, contents: bytes) -> None:
    """Leaves the chip reset and halted, with `contents` at the start of the target's flash."""
    client.reset()
    _check_ram(client, target)
    base = target.flash.base
    # Flash wears out, and every check of a test run starts afresh with the same image.
    if _first_difference(client, base, contents) is None:
        return
    if regions := _regions_under(client, target, len(contents)):
        _program(client, regions, base, contents)
        # Servers run their own code on the chip to program it, and leave it in any state.
        client.reset()
    else:
        # Code memory that is RAM, or a server such as J-Link's that programs flash unasked.
        client.write(base, contents, _FLASH_SECONDS)
    if (address := _first_difference(client, base, contents)) is not None:
        raise DeviceError(
            f"the image did not load through {client.link.peer}: memory differs at "
            f"{address:#010x}. Check that the flash is not write-protected, that the server is set "
            f"up to program it, and that the board is a {target.name} (see --target)"
        )


def _check_ram(client: Client, target: CortexTarget) -> None:
    """Before anything is erased. Each word gets its own value, so that mirrors show."""
    addresses = [address for bank in target.ram for address in (bank.base, bank.end - 4)]
    probes = {address: (address ^ 0x5AA5_C33C).to_bytes(4, "little") for address in addresses}
    for address, value in probes.items():
        with suppress(Refusal):
            client.write(address, value)
    for address, value in probes.items():
        if _first_difference(client, address, value) is not None:
            raise _other_board(client, target, f"RAM at {address:#010x}")


def _other_board(client: Client, target: CortexTarget, memory: str) -> UsageError:
    return UsageError(
        f"target {target.name} has {memory}, and the board behind {client.link.peer} has none "
        "there. Name that board with --target."
    )


def _first_difference(client: Client, address: int, expected: bytes) -> int | None:
    for offset in range(0, len(expected), _COMPARED_BYTES):
        part = expected[offset : offset + _COMPARED_BYTES]
        try:
            actual = client.read(address + offset, len(part))
        except Refusal:
            return address + offset
        if actual != part:
            return address + offset + next(i for i, byte in enumerate(part) if byte != actual[i])
    return None


def _regions_under(client: Client, target: CortexTarget, length: int) -> list[FlashRegion]:
    """The server's flash regions that the image covers: none at all, or enough for all of it."""
    start, end = target.flash.base, target.flash.base + length
    regions = [each for each in client.flash_regions() if each.start < end and start < each.end]
    covered = start
    for region in regions:
        covered = max(covered, region.end) if region.start <= covered else covered
    if regions and covered < end:
        raise _other_board(client, target, f"flash at {covered:#010x}")
    if regions and (start - regions[0].start) % regions[0].block:
        raise UsageError(
            f"target {target.name}: flash.base lies inside an erase block of "
            f"{regions[0].block:#x} bytes, so loading would erase what is stored before it"
        )
    return regions


def _program(client: Client, regions: list[FlashRegion], base: int, contents: bytes) -> None:
    """Erases only the blocks that the image touches. No packet crosses from region to region."""
    parts: list[tuple[int, bytes]] = []
    for region in regions:
        start = max(base, region.start)
        data = contents[start - base : region.end - base]
        length = -(-len(data) // region.block) * region.block
        request = b"vFlashErase:%x,%x" % (start, length)
        client.order(request, f"erase flash at {start:#010x}", _FLASH_SECONDS)
        parts += client.pieces(start, data)
    for address, piece in parts:
        request = b"vFlashWrite:%x:%s" % (address, escaped(piece))
        client.order(request, f"write flash at {address:#010x}", _FLASH_SECONDS)
    client.order(b"vFlashDone", "program the flash", _FLASH_SECONDS)
