"""SamplerZ against the specification's vectors, and against its exact distribution."""

import math
import random
import struct

import pytest
from tests.falcon.probing import mapped, probed, session_in_each_build

from pqkit.device import In, Out

session = session_in_each_build("probe_sampler.c")

SIGMA_MIN = {9: 1.277833697, 10: 1.298280334}

# Table 3.2 of the Falcon specification 1.2: centre, width, the bytes of each turn, and the sample.
TABLE = """
-91.90471153063714 1.7037990414754918 0fc5442ff043d66e91d1ea cac64ea5450a22941edc6c -92
-8.322564895434937 1.7037990414754918 f4da0f8d8444d1a77265c2 ef6f98bbbb4bee7db8d9b3 -8
-19.096516109216804 1.7035823083824078 db47f6d7fb9b19f25c36d6 b9334d477a8bc0be68145d -20
-11.335543982423326 1.7035823083824078 ae41b4f5209665c74d00dc c1a8168a7bb516b3190cb4 \
    2c1ded26cd52aed770eca7 dd334e0547bcc3c163ce0b -12
7.9386734193997555 1.6984647769450156 31054166c1012780c603ae 9b833cec73f2f41ca5807c \
    c89c92158834632f9b1555 8
-28.990850086867255 1.6984647769450156 737e9d68a50a06dbbc6477 -30
-9.071257914091655 1.6980782114808988 a98ddd14bf0bf22061d632 -10
-43.88754568839566 1.6980782114808988 3cbf6818a68f7ab9991514 -41
-58.17435547946095 1.7010983419195522 6f8633f5bfa5d26848668e 3d5ddd46958e97630410587c -61
-43.58664906684732 1.7010983419195522 272bc6c25f5c5ee53f83c4 3a361fbc7cc91dc783e20a -46
-34.70565203313315 1.7009387219711465 45443c59574c2c3b07e2e1 d9071e6d133dbe32754b0a -34
-44.36009577368896 1.7009387219711465 6ac116ed60c258e2cbaeab 728c4823e6da36e18d08da \
    5d0cc104e21cc7fd1f5ca8 d9dbb675266c928448059e -44
-21.783037079346236 1.6958406126012802 68163bc1e2cbf3e18e7426 -23
-39.68827784633828 1.6958406126012802 d6a1b51d76222a705a0259 -40
-18.488607061056847 1.6955259305261838 f0523bfaa8a394bf4ea5c1 0f842366fde286d6a30803 -22
-48.39610939101591 1.6955259305261838 87bd87e63374cee62127fc 6931104aab64f136a0485b -50
"""


def request(centre, ccs_squared):
    return In(struct.pack("<qQ", int(centre * 2**48), int(ccs_squared * 2**62)), is_structure=True)


def scripted(session, wanted, turns, logn=9):
    """The specification writes the 72 bits of a turn with the most significant first."""
    data = b"".join(turn[8::-1] + turn[9:] for turn in turns)
    arguments = Out(8, is_structure=True), wanted, In(data.ljust(512, b"\xff")), logn
    return struct.unpack("<2i", session.call("probe_scripted", *arguments).outputs[0])


def test_vectors_of_the_specification(session):
    for line in TABLE.strip().splitlines():
        centre, width, *turns, sample = line.split()
        turns = [*map(bytes.fromhex, turns)]
        wanted = request(float(centre), (SIGMA_MIN[9] / float(width)) ** 2)
        assert scripted(session, wanted, turns) == (int(sample), sum(map(len, turns)))


def test_leaves(session):
    chance = random.Random(1)
    good = [
        2**62 - 2**12,
        int(0.521 * 2**62),
        *(chance.randint(2**62 * 53 // 100, 2**62 - 2**12) for _ in range(3000)),
    ]
    over, bad = [2**62, 2**62 + 2**49], [0, 2**61, 2**62 + 2**51, 2**63, 2**64 - 2**61, 2**64 - 1]
    results = [*mapped(session, "probe_leaves", [(u,) for u in good + over + bad], "<Q", "<2Q")]
    for u, (ccs, _) in zip(good + [good[0]] * 8, results, strict=True):
        assert abs(ccs - math.isqrt(u << 66)) < 2**9
    assert [fault for _, fault in results] == [0] * len(good + over) + [1] * len(bad)


def test_chance_of_acceptance_to_42_bits(session):
    """Statistics cannot see so fine an error. So the bytes of BerExp are put just below the exact
    chance, and then just above it. The base sample comes from the exact half-Gaussian too."""
    chance = random.Random(2)
    weights = [math.exp(-(i**2) / (2 * 1.8205**2)) for i in range(40)]
    steepest = 1 / (2 * 1.2778336969128336**2)
    for z0, b in [(z0, b) for z0 in range(19) for b in (0, 1)] * 4:
        u = max(0, int(2**72 * (sum(weights[z0 + 1 :]) + weights[z0] / 2) / sum(weights)) - 1)
        r, ccs_squared = chance.getrandbits(48) / 2**48, chance.uniform(0.53, 1)
        z = b + (2 * b - 1) * z0
        x = (z - r) ** 2 * ccs_squared * steepest - z0**2 / (2 * 1.8205**2)
        exact = 2**64 * math.sqrt(ccs_squared) * math.exp(-x)
        margin = exact * 2**-42 + 16
        for threshold, accepts in ((exact - margin, True), (exact + margin, False)):
            if threshold >= 0:
                turn = u.to_bytes(9) + bytes([b]) + int(threshold).to_bytes(8)
                sample, used = scripted(session, request(r, ccs_squared), [turn + bytes(493)])
                assert (sample == z and used <= 18) == accepts, (z0, b)


def histogram(session, centre, width, logn, samples):
    wanted = request(centre, (SIGMA_MIN[logn] / width) ** 2)
    reply = session.call("probe_histogram", Out(256, is_structure=True), wanted, samples, logn)
    return dict(
        zip(range(-32, 32), struct.unpack("<64I", reply.outputs[0]), strict=True)
    ), reply.status


def misfit(counts, centre, width):
    """Chi-squared, as standard deviations above its mean."""
    weights = {z: math.exp(-((z - centre) ** 2) / (2 * width**2)) for z in counts}
    scale = sum(counts.values()) / sum(weights.values())
    cells = [(counts[z], weight * scale) for z, weight in weights.items() if weight * scale > 10]
    statistic = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    return (statistic - len(cells) + 1) / math.sqrt(2 * (len(cells) - 1))


@pytest.mark.parametrize("logn", SIGMA_MIN)
def test_distribution_and_the_rate_of_rejection(logn):
    refills = []
    with probed("probe_sampler.c", target="host", variant="portable") as host:
        for centre, width in [(0, 1.3), (-3.5, 1.3), (0.999, 1.5), (7.25, 1.74), (-0.001, 1.74)]:
            counts, used = histogram(host, centre, width, logn, 400_000)
            refills.append(used)
            assert misfit(counts, centre, width) < 5
            assert misfit(counts, centre + 0.03, width) > 10
            assert misfit(counts, centre, width * 1.015) > 10
    assert max(refills) < 1.006 * min(refills)
