"""Arithmetic modulo q and the compressed encoding, against Python's integers."""

import random
import struct

import numpy as np
import pytest
from tests.falcon.probing import session_in_each_build
from tests.lib.kernels import extremes

from pqkit.device import In, InOut, Out

Q = 12289
NAMES = ("multiply", "divide", "compress", "decompress")
session = session_in_each_build(None, *(f"pqkit_falcon_{name}" for name in NAMES))


def packed(poly, form=InOut):
    return form(struct.pack(f"<{len(poly)}h", *poly), is_structure=True)


def call(session, name, *arguments):
    reply = session.call(f"pqkit_falcon_{name}", *arguments)
    return reply.status, np.frombuffer(reply.outputs[0], "<i2").tolist()


def product(a, b):
    full = np.append(np.convolve(np.array(a, np.int64), np.array(b, np.int64)), 0)
    return ((full[: len(a)] - full[len(a) :] + Q // 2) % Q - Q // 2).tolist()


@pytest.mark.parametrize("logn", [9, 10])
def test_multiply_and_divide(session, logn):
    chance = random.Random(logn)
    shapes = [each * 2 ** (logn - 8) for each in extremes(Q, count=4)]
    outcomes = set()
    for a in shapes:
        b, c = ([chance.randint(-Q // 2 + 1, Q // 2) for _ in a] for _ in range(2))
        for other in (a, b):
            assert call(session, "multiply", packed(a), packed(other), logn)[1] == product(a, other)
            status, quotient = call(session, "divide", packed(c), packed(other), logn)
            outcomes.add(status & 1)
            assert (product(quotient, other) == c) == status & 1
    assert outcomes == {0, 1}


def bits_of(s):
    return "".join(f"{c < 0:b}{abs(c) % 128:07b}{'0' * (abs(c) >> 7)}1" for c in s)


def as_bytes(bits):
    return int(bits + "0" * (-len(bits) % 8), 2).to_bytes(-(-len(bits) // 8))


def decompress(session, data):
    return call(session, "decompress", Out(1024, is_structure=True), In(data), len(data), 9)


def test_every_value_at_every_bit_position(session):
    values = [*range(-2047, 2048), 0]
    for seed in range(8):
        random.Random(seed).shuffle(values)
        for s in (values[at : at + 512] for at in range(0, 4096, 512)):
            data = as_bytes(bits_of(s))
            reply = session.call("pqkit_falcon_compress", Out(len(data)), packed(s, In), 9)
            assert (reply.status, reply.outputs) == (len(data), (data,))
            assert decompress(session, data) == (len(data), s)


def test_only_the_canonical_encoding_is_read(session):
    for shift in range(8):
        head, tail = bits_of([128 * shift] + [5] * 255), bits_of([-5] * 255)
        good = as_bytes(head + bits_of([0]) + tail)
        assert decompress(session, good)[0] == len(good)
        wrong = [
            head + middle + tail for middle in ("100000001", bits_of([2048]), bits_of([-4000]))
        ]
        wrong += [head + "0" * 4000]
        for data in [*map(as_bytes, wrong), good[:-1], good[:1]]:
            assert decompress(session, data)[0] == 0
        for spare in range(-shift % 8):
            assert decompress(session, good[:-1] + bytes([good[-1] | 1 << spare]))[0] == 0
