"""Runs the two forms of `pqkit leak`, and says what they found."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pqkit.catalog import ParameterSet
from pqkit.cli.console import counted, describe, progress_bars
from pqkit.files import is_stream
from pqkit.jobs.cluster import connected
from pqkit.jobs.leak import Plan, leak
from pqkit.jobs.leak.trace_files import judge_files
from pqkit.jobs.leak.verdict import Verdict
from pqkit.jobs.setup import Setup
from pqkit.reports.t_plot import plot_format, text_plot, write_plot
from pqkit.results import printable, write_json

_RANGES_SHOWN = 50


def check_paths(plot: Path | None, json: Path | None) -> None:
    """Before the work, which also keeps an earlier result from passing for this one."""
    if plot:
        plot_format(plot)
    if json and not is_stream(json):
        write_json(json, results=[], leaks=[])


def test_code(
    subject: ParameterSet,
    setup: Setup,
    plan: Plan,
    scheduler: str | None,
    export: Path | None,
    plot: Path | None,
    json: Path | None,
) -> bool:
    with connected(scheduler) as cluster, progress_bars() as progress:
        test = leak(subject, setup, plan, export=export, workers=cluster, progress=progress)
    result = test.result
    for each in test.leaks:
        found = f"order {each.order}, t = {each.t:,.1f}, {counted(each.samples, 'sample')}"
        print(printable(f"{each}  ({found})"))
    names = filter(None, (result.title, result.operation, result.function))
    title = printable(" ".join(names))
    print("\n" * bool(test.leaks) + f"{title}: {printable(describe(result))}")
    _print_figures(test.verdict, result.traces, "modelled")
    if result.diverged_at:
        print(printable(f"traces take different paths after {result.diverged_at}"))
        print("  a secret or a mask steers it, and nothing after it was tested")
    elif result.declassified_at:
        print(printable(f"tracing ends where a result is declassified: {result.declassified_at}"))
    if test.leaks:
        print(f"\nLEAKS: {counted(len(test.leaks), 'instruction')}")
    else:
        print("\nFAILED: the path varies" if result.diverged_at else _clean(test.verdict))
    if json:
        write_json(json, results=[result], leaks=test.leaks)
    if plot:
        write_plot(plot, f"{title}, modelled", test.verdict.t, test.verdict.threshold)
    return result.passed


def test_files(
    paths: Sequence[Path], labels: Path | None, order: int, plot: Path | None, json: Path | None
) -> bool:
    with progress_bars() as progress:
        verdict, traces = judge_files(paths, labels, order, progress)
    leaks = [
        {
            "order": each,
            "t": round(float(max(verdict.t[each][run], key=abs)), 2),
            "samples": len(run),
            "first_sample": int(run[0]),
        }
        for each, samples in verdict.leaks.items()
        for run in np.split(samples, np.flatnonzero(np.diff(samples) > 1) + 1)
        if len(run)
    ]
    for found in leaks[:_RANGES_SHOWN]:
        place = f"{counted(int(found['samples']), 'sample')} from {found['first_sample']:,}"
        print(f"{place}  (order {found['order']}, t = {found['t']:,.1f})")
    if len(leaks) > _RANGES_SHOWN:
        print(f"and {len(leaks) - _RANGES_SHOWN:,} more, which --json lists")
    title = printable(" against ".join(path.name for path in paths))
    print("\n" * bool(leaks) + f"{title}: the first half is tested, and the second confirms")
    _print_figures(verdict, traces, "imported")
    leaking = len(np.unique(np.concatenate(list(verdict.leaks.values()))))
    print(f"\nLEAKS: {counted(leaking, 'sample')}" if leaks else _clean(verdict))
    if json:
        result = {
            "files": [str(path) for path in paths],
            "order": order,
            "traces": traces,
            "samples": verdict.samples,
            "threshold": round(verdict.threshold, 2),
            "largest_t": (verdict.largest(1), verdict.largest(2)),
            "crossings": verdict.crossings,
            "passed": not leaks,
        }
        write_json(json, results=[result], leaks=leaks)
    if plot:
        write_plot(plot, title, verdict.t, verdict.threshold)
    return not leaks


def _print_figures(verdict: Verdict, traces: int, source: str) -> None:
    samples = counted(verdict.samples, "sample")
    print(f"{traces:,} {source} traces of {samples}; the threshold is {verdict.threshold:.2f}\n")
    for order, t in verdict.t.items():
        remark = "" if order in verdict.leaks else " (not judged; see --order)"
        print(f"order {order}: largest |t| {verdict.largest(order):,.2f}{remark}")
        print(f"  [{text_plot(t, verdict.threshold)}]")


def _clean(verdict: Verdict) -> str:
    orders = "first- or second-order" if 2 in verdict.leaks else "first-order"
    unconfirmed = f"; a second set did not confirm {counted(verdict.crossings, 'crossing')}"
    return f"\nno {orders} leakage found{unconfirmed if verdict.crossings else ''}"
