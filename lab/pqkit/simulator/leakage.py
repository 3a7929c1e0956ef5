"""Power traces of simulated calls: `cortex_leakage.h`, with NumPy arrays."""

import ctypes
from collections.abc import Sequence
from ctypes import POINTER, c_bool, c_uint32, c_void_p
from dataclasses import dataclass
from enum import IntFlag

import numpy as np
from numpy.typing import NDArray

from pqkit.simulator import library
from pqkit.simulator.machine import Machine
from pqkit.simulator.records import SimulatorError

Samples = NDArray[np.uint16]
Addresses = NDArray[np.uint32]


class Model(IntFlag):
    REGISTERS_WEIGHT = 1
    REGISTERS_DISTANCE = 2
    OPERANDS_WEIGHT = 4
    OPERANDS_DISTANCE = 8
    MEMORY_WEIGHT = 16
    MEMORY_DISTANCE = 32


WHOLE_MODEL = ~Model(0)


@dataclass(frozen=True)
class Place:
    """Bytes of memory, or where `size` is zero, the register whose number is `address`."""

    address: int
    size: int = 0


class _CPlan(ctypes.Structure):
    _fields_ = (("path", c_void_p), ("length", c_uint32), ("model", c_uint32), ("follows", c_bool))


class _CBatch(ctypes.Structure):
    _fields_ = (
        *((name, POINTER(c_uint32)) for name in ("scratch", "inputs")),
        ("values", c_void_p),
        *((name, c_uint32) for name in ("scratch_count", "input_count", "trace_count")),
    )


def survey(machine: Machine, model: Model, most: int) -> tuple[Addresses, Samples]:
    """The path and the trace of the call that is beginning, for at most `most` instructions."""
    path, samples = np.empty(most, np.uint32), np.empty(most, np.uint16)
    plan = _CPlan(path.ctypes.data, most, model, False)
    count = library.load().sim_trace(machine.handle, samples.ctypes.data, ctypes.byref(plan))
    return path[:count].copy(), samples[:count].copy()


def trace(machine: Machine, model: Model, path: Addresses, row: Samples) -> int:
    """Fills `row` for as long as the call keeps to the path, and returns how long that is."""
    _check_rows(row, path)
    plan = _CPlan(path.ctypes.data, len(path), model, True)
    return int(library.load().sim_trace(machine.handle, row.ctypes.data, ctypes.byref(plan)))


def trace_many(
    machine: Machine,
    model: Model,
    path: Addresses,
    rows: Samples,
    *,
    inputs: Sequence[Place],
    values: NDArray[np.uint8],
    scratch: Sequence[Place],
) -> int:
    """The same for each row of `values`, and the shortest of the lengths. Between traces and at the
    end, the registers and `scratch` are put back."""
    _check_rows(rows, path)
    if values.shape != (len(rows), sum(place.size or 4 for place in inputs)):
        raise SimulatorError("the values do not fit the inputs")
    values = np.ascontiguousarray(values)
    plan, shortest = _CPlan(path.ctypes.data, len(path), model, True), c_uint32()
    batch = _CBatch(
        _table(scratch), _table(inputs), values.ctypes.data, len(scratch), len(inputs), len(rows)
    )
    pointers = map(ctypes.byref, (shortest, plan, batch))
    if library.load().sim_trace_many(machine.handle, rows.ctypes.data, *pointers):
        raise SimulatorError("the memory of the call cannot be saved")
    return shortest.value


def add_powers(sums: NDArray[np.float64], origin: Samples, rows: Samples) -> None:
    """`sums` is indexed by the parity of the row, the power less one, and the sample."""
    _check_rows(rows, origin)
    if sums.shape != (2, 4, len(origin)) or not sums.flags.c_contiguous:
        raise SimulatorError("the sums do not fit the traces")
    pointers = (each.ctypes.data for each in (sums, origin, rows))
    library.load().sim_add_powers(*pointers, len(rows), len(origin))


def _table(places: Sequence[Place]) -> ctypes.Array[c_uint32]:
    return (c_uint32 * (2 * len(places)))(*(n for p in places for n in (p.address, p.size)))


def _check_rows(rows: Samples, like: Addresses | Samples) -> None:
    is_dense = rows.flags.c_contiguous and like.flags.c_contiguous
    if rows.dtype != np.uint16 or rows.shape[-1] != len(like) or not is_dense:
        raise SimulatorError("the rows do not fit the trace")
