"""`pqkit fit`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from pqkit import api
from pqkit.catalog import DEFAULT_MESSAGE_SIZE, DEFAULT_TARGET
from pqkit.cli.console import Cell, print_table
from pqkit.cli.options import JsonFile, split_commas
from pqkit.jobs.fit import Fit, FitResult, build_of
from pqkit.reports.conditions import grouped
from pqkit.reports.tables import timing_of
from pqkit.results import write_json

_UNITS = {"flash": "bytes of flash", "ram": "bytes of RAM", "ms": "ms"}
_UNEVEN = 1.5


def command(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WHAT",
            help="Only these sets or families. Default: all but research schemes.",
        ),
    ] = None,
    flash: Annotated[
        str | None, typer.Option(metavar="SIZE", help="For code and constants, such as 16K.")
    ] = None,
    ram: Annotated[
        str | None, typer.Option(metavar="SIZE", help="Besides your keys and messages.")
    ] = None,
    operation: Annotated[
        list[str] | None,
        typer.Option(metavar="OP", help="What the device does. Default: all basic operations."),
    ] = None,
    level: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=5, help="The least NIST category.")
    ] = None,
    mhz: Annotated[float | None, typer.Option(metavar="RATE", help="The core's clock.")] = None,
    ms: Annotated[
        float | None, typer.Option(metavar="TIME", help="For each operation, on average.")
    ] = None,
    message_size: Annotated[
        str, typer.Option(metavar="SIZE", help="Of what is signed or verified.")
    ] = str(DEFAULT_MESSAGE_SIZE),
    target: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"{DEFAULT_TARGET}, the default, or stm32f767."),
    ] = None,
    variant: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Default: speed,small.")
    ] = None,
    results: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your own bench --json, instead of the shipped results."),
    ] = None,
    json: JsonFile = None,
) -> None:
    """List what fits a budget of flash, RAM and time, fastest first."""
    found = api.fit(
        *what or (),
        flash=flash,
        ram=ram,
        operations=split_commas(operation),
        level=level,
        mhz=mhz,
        ms=ms,
        message_size=message_size,
        target=target,
        variants=split_commas(variant),
        results=results or (),
    )
    if json:
        write_json(json, **vars(found))
    print("Fits, fastest first:\n" if found.fits else "Nothing fits.")
    _print(found.fits, mhz)
    if found.near_misses:
        print("\nNear misses:\n")
        _print(found.near_misses, mhz)
    _print_remarks(found)


def _print(records: Sequence[FitResult], mhz: float | None) -> None:
    if not records:
        return
    headers = ["scheme", "variant", "standing", "level", "flash", "operation", "RAM", "buffers"]
    headers += ["cycles", *["ms"] * bool(mhz), *["over by"] * bool(records[0].over)]
    text = {0, 1, 2, 5, len(headers) - 1} if records[0].over else {0, 1, 2, 5}
    builds = grouped(records, build_of).values()
    rows = (_row(each, each is build[0]) for build in builds for each in build)
    print_table(headers, rows, text=text)


def _row(record: FitResult, is_first: bool) -> list[Cell]:
    """What holds for the whole build stands only in its first row."""
    build: list[Cell] = [record.title, record.variant, record.standing]
    build += [record.level, record.flash_needed]
    row: list[Cell] = [each if is_first else "" for each in build]
    row += [record.operation, record.ram.total, _buffers(record)]
    row.append(record.cycles.mean if record.cycles else None)
    if record.ms is not None:
        row.append(f"{record.ms:,.1f}")
    if record.over:
        row.append(", ".join(map(_excess, record.over.items())) if is_first else "")
    return row


def _excess(over: tuple[str, float]) -> str:
    name, amount = over
    return f"{amount:,.3f}".rstrip("0").removesuffix(".") + f" {_UNITS[name]}"


def _buffers(record: FitResult) -> int | None:
    names = {
        "keygen": ("public_key", "secret_key"),
        "encaps": ("public_key", "ciphertext", "shared_secret"),
        "decaps": ("secret_key", "ciphertext", "shared_secret"),
        "sign": ("secret_key", "signature"),
        "verify": ("public_key", "signature"),
    }.get(record.operation.removesuffix("-trusted"))
    return sum(record.sizes.get(name, 0) for name in names) if names and record.sizes else None


def _print_remarks(found: Fit) -> None:
    print()
    if shown := [*found.fits, *found.near_misses]:
        builds = "; ".join(dict.fromkeys(f"{each.target}, {each.compiler}" for each in shown))
        print(f"Cycles are means, {timing_of(shown)} ({builds}).")
        print("Times assume no flash wait states, so a chip at its full clock will be slower.")
        print(
            "Flash and RAM are measured, in bytes. RAM leaves out the buffers, which are the keys"
        )
        print("and the ciphertext or signature: inputs among them may stay in flash.")
    if any((each.message_size or 0) > DEFAULT_MESSAGE_SIZE for each in shown):
        print("RAM leaves out the message too, which the library can take in pieces.")
    if any(each.cycles and each.cycles.max > _UNEVEN * each.cycles.mean for each in shown):
        print("Some of these vary widely from call to call: --json has the longest that was seen.")
    if any(each.scheme.startswith(("lms", "hss", "xmss")) for each in shown):
        print("LMS, HSS and XMSS are stateful: whoever signs must never reuse a key's state.")
    if found.unmeasured:
        print(f"Not judged, for lack of a figure: {', '.join(found.unmeasured)}.")
