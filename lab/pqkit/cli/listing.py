"""`pqkit list`."""

from typing import Annotated

import typer

from pqkit.catalog import Catalog, ParameterSet, built_in_targets, stateful
from pqkit.cli.console import Cell, print_table
from pqkit.cli.options import JsonFile
from pqkit.device import device_for
from pqkit.jobs.subjects import scheme_record
from pqkit.names import fold
from pqkit.results import write_json

_SIZE_COLUMNS = {
    "kem": ("public_key", "secret_key", "ciphertext", "shared_secret"),
    "signature": ("public_key", "secret_key", "signature"),
    "hash": ("digest", "block"),
}
_MORE_SETS = """\
A few LMS and XMSS sets stand for the rest: `pqkit list lms xmss` has them all.
HSS takes up to eight levels, from the top, as in hss-sha256-m32-h10-w4-h5-w8."""


def command(
    what: Annotated[
        list[str] | None, typer.Argument(help="Sets or families. Default: all.")
    ] = None,
    json: JsonFile = None,
) -> None:
    """List schemes with their sizes, standing and variants, and the targets."""
    catalog = Catalog.load()
    subjects = catalog.select(_in_full(what)) if what else catalog.sets
    for kind, sizes in _SIZE_COLUMNS.items():
        if rows := [_row(subject) for subject in subjects if subject.kind == kind]:
            titles = [name.replace("_", " ") for name in sizes]
            headers = [kind, "family", "standing", "variants", "level", *titles]
            print_table(headers, rows, text={0, 1, 2, 3})
            print()
            if kind == "signature" and not what:
                print(f"{_MORE_SETS}\n")

    targets = [
        {"name": each.name, "device": device_for(each).name, "description": each.description}
        for each in built_in_targets()
    ]
    rows_of_targets = [list(each.values()) for each in targets]
    print_table(["target", "device", "description"], rows_of_targets, text={0, 1, 2})
    if json:
        write_json(json, schemes=[scheme_record(subject) for subject in subjects], targets=targets)


def _in_full(names: list[str]) -> list[str]:
    """The stateful families with the sets that the catalog does not list."""
    return [
        each
        for name in names
        for each in (*(found.name for found in stateful.every_set(fold(name))), name)
    ]


def _row(subject: ParameterSet) -> list[Cell]:
    scheme = subject.scheme
    sizes = [subject.sizes.get(name) for name in _SIZE_COLUMNS[subject.kind]]
    variants = ", ".join(scheme.variants)
    return [subject.name, scheme.name, scheme.standing, variants, subject.entry.level, *sizes]
