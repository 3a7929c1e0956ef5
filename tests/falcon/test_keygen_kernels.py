"""Each back end's kernels for key generation, at the edges of their contracts, against Python."""

import random
import struct

import pytest
from tests.falcon.probing import session_in_each_build

from pqkit.device import In, InOut

LIMB = 2**29

session = session_in_each_build("probe_keygen.c", "pqkit_falcon_butterflies")


def words(values, form=In):
    return form(struct.pack(f"<{len(values)}i", *values), is_structure=True)


def returned(reply):
    return [value for (value,) in struct.iter_unpack("<i", reply.outputs[0])]


def edgy(chance, bound, count):
    return [
        chance.choice((-bound, bound - 1, chance.randrange(-bound, bound))) for _ in range(count)
    ]


def joined(limbs):
    return sum(limb * LIMB**i for i, limb in enumerate(limbs))


def test_dot_products_of_every_length_wrap_in_64_bits(session):
    chance = random.Random(1)
    for count in [*range(50), 512]:
        a, b = (edgy(chance, 2**31, count + 1) for _ in range(2))
        start = chance.getrandbits(64)
        total = InOut(struct.pack("<Q", start), is_structure=True)
        reply = session.call("probe_dot", total, words(a), words(b), count)
        expected = start + sum(a[i] * b[i] for i in range(count))
        assert reply.outputs[0] == struct.pack("<Q", expected % 2**64)


@pytest.mark.parametrize("down", [0, 1])
def test_a_pair_is_transformed_exactly(session, down):
    chance = random.Random(2)
    for count in [1, 2, 3, 40] * 10:
        matrix = []
        for _ in range(2):
            share = chance.choice((0, 1, LIMB, chance.randrange(LIMB)))
            matrix += [size * chance.choice((-1, 1)) for size in (share, LIMB - share)]
        pairs = edgy(chance, LIMB // 2, 2 * count + 4)
        reply = session.call("probe_transform", words(pairs, InOut), count, words(matrix), down)
        x, y = joined(pairs[2:-2:2]), joined(pairs[3:-2:2])
        out = returned(reply)[2 - 2 * down :][: 2 * count + 2]
        assert joined(out[::2]) == matrix[0] * x + matrix[1] * y
        assert joined(out[1::2]) == matrix[2] * x + matrix[3] * y
        assert all(-LIMB // 2 <= limb < LIMB // 2 for limb in out[:-2])


@pytest.mark.parametrize("span", [1, 2, 16, 32])
def test_butterflies_round_each_product(session, span):
    def high(a, b):
        return (a * b + 2**31) >> 32

    chance, half = random.Random(span), 64
    a = edgy(chance, 2**29, 2 * half)
    roots = [chance.choice((2**31 - 1, 4, -4, chance.getrandbits(31))) for _ in range(half)]
    expected = a.copy()
    for x in (x for x in range(half) if not x & span):
        block, y = x // (2 * span), x + span
        re, im = roots[block & ~1], roots[block | 1]
        re, im = (-im, re) if block & 1 else (re, im)
        product = high(a[y], re) + high(a[y + half], -im), high(a[y], im) + high(a[y + half], re)
        for offset, part in zip((0, half), product, strict=True):
            expected[x + offset] = a[x + offset] + 2 * part
            expected[y + offset] = a[x + offset] - 2 * part
    reply = session.call("pqkit_falcon_butterflies", words(a, InOut), half, span, words(roots))
    assert returned(reply) == expected
