"""FrodoKEM's kernels on every back end, against NumPy, hashlib and pycryptodome."""

import re
from pathlib import Path

import numpy as np
import pytest
from tests.lwe.models import MODELS, Frodo
from tests.lwe.support import LIBRARY, NEON, changed, given, numbers, opened, result, stream

from pqkit.device import In

PRODUCTS = ["pqkit_frodokem_add_tile_product", "pqkit_frodokem_add_block_product"]
PROBE = Path(__file__).with_name("probe_frodokem.c")
COLUMNS = 168


@pytest.fixture(scope="module", params=["host", "plain", "m4", NEON])
def session(request):
    with opened("frodokem-640-aes", request.param, functions=PRODUCTS, sources=[PROBE]) as each:
        yield each


@pytest.mark.parametrize("generator", ["aes", "shake"])
@pytest.mark.parametrize("n", [976, 1344])
def test_first_and_last_rows_of_the_matrix(session, generator, n):
    seed = stream(n, 16)
    reply = session.call("probe_band", result(16 * n), In(seed), n - 8, n, int(generator == "aes"))
    expected = [Frodo.row(generator, seed, i, n) for i in (*range(8), *range(n - 8, n))]
    assert np.array_equal(numbers(reply), np.ravel(expected))


@pytest.mark.parametrize("width", [8, 136, COLUMNS])
def test_products_wrap_and_keep_to_their_width(session, width):
    chance = np.random.default_rng(width)
    for choices in (np.arange(2**16), [0x7FFF, 0x8000, 0xFFFF]):
        (a, b), block = chance.choice(choices, (2, 8, COLUMNS)), chance.choice(choices, (8, 8))
        reply = session.call(PRODUCTS[0], changed(block), given(a), given(b), width)
        expected = block + a[:, :width] @ b[:, :width].T
        assert np.array_equal(numbers(reply), expected.ravel() % 2**16)
        reply = session.call(PRODUCTS[1], changed(a), given(block), given(b), width)
        a[:, :width] += block @ b[:, :width]
        assert np.array_equal(numbers(reply), a.ravel() % 2**16)


def test_sampler_on_each_side_of_every_step(session):
    """The tables are read from the source: the known answers seldom reach their last entries."""
    source = (LIBRARY / "src/frodokem/entry_points.h").read_text()
    tables = re.findall(r"TABLE\[\] = \{(.*?)\}", source, re.S)
    for n, text in zip((640, 976, 1344), tables, strict=True):
        model, table = MODELS[f"frodokem-{n}-aes"], [*map(int, text.split(","))]
        near = [2 * step + offset for step in (1, *model.table) for offset in range(-2, 4)]
        uniform = np.resize([*near, 0], 8 * (len(near) + 1))  # each in every lane
        reply = session.call(
            "probe_sample", changed(uniform), len(uniform), given(table), len(table)
        )
        assert list(numbers(reply, "<i2")) == list(model.sample(uniform))
