"""Bit packing of every width, against NumPy. The session's guards catch a byte too many."""

from pathlib import Path

import numpy as np
import pytest
from tests.lwe.models import pack
from tests.lwe.support import given, numbers, opened, result

from pqkit.device import In, Out

ORDERS = {"little": "", "big": "_big_endian"}


@pytest.fixture(scope="module")
def session():
    names = [f"pqkit_{way}_bits{end}" for way in ("pack", "unpack") for end in ORDERS.values()]
    probe = Path(__file__).with_name("probe_packing.c")
    with opened("saber", "host", functions=names, sources=[probe]) as open_session:
        yield open_session


@pytest.mark.parametrize("order", ORDERS)
def test_any_count_and_width(session, order):
    chance = np.random.default_rng(1)
    for width in range(1, 17):
        for count in (1, 7, 8, 13, 64):
            values = chance.integers(0, 1 << 16, count)
            packed = pack(values, width, order)
            arguments = Out(len(packed)), given(values), count, width
            assert session.call(f"pqkit_pack_bits{ORDERS[order]}", *arguments).outputs == (packed,)
            arguments = result(count), In(packed), count, width
            reply = session.call(f"pqkit_unpack_bits{ORDERS[order]}", *arguments)
            assert list(numbers(reply)) == list(values % (1 << width))


def test_groups_of_eight(session):
    chance = np.random.default_rng(2)
    for width in range(1, 25):
        for values in (np.full(8, 2**32 - 1), *chance.integers(0, 1 << 32, (3, 8))):
            packed, words = (
                pack(values, width),
                In(values.astype("<u4").tobytes(), is_structure=True),
            )
            assert session.call("probe_pack_eight", Out(width), words, width).outputs == (packed,)
            reply = session.call("probe_unpack_eight", result(16), In(packed), width)
            assert list(numbers(reply, "<u4")) == list(values % (1 << width))
