"""The --scheduler flag of `leak`, `bench` and `audit`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from pqkit.cli.console import print_note
from pqkit.jobs.cluster import Cluster, cluster_at

Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
]


@contextmanager
def connected(address: str | None) -> Iterator[Cluster | None]:
    if address is None:
        yield None
        return
    with cluster_at(address) as cluster:
        if not cluster.threads:
            print_note(f"the scheduler at {address} has no workers; waiting for some")
        yield cluster
