"""Random instructions of every encoding class must do what they do in Unicorn."""

import random

import pytest

from pqkit.simulator import FaultKind, library

from .encodings import BRANCHES, CLASSES, CONDITIONAL_BRANCHES, draw, draw_it_block, halfword
from .oracle import Checker, Mismatch

SCALES = [pytest.param(1, id="short"), pytest.param(25, id="long", marks=pytest.mark.long)]
EVERY_CLASS = {**CLASSES, "branches": BRANCHES + CONDITIONAL_BRANCHES}

# Unicorn's SP has low bits, so a sequence may not go on after an arbitrary write to SP. Its
# count of instructions cannot stop inside an IT block, which ISB and MSR would need.
IN_IT_BLOCKS = [
    pattern
    for name, patterns in CLASSES.items()
    if name not in ("16-bit high registers", "hints and barriers", "status register")
    for pattern in patterns
]


def check_class(name, count):
    rng = random.Random(f"{name} {count}")
    checker = Checker(rng)
    patterns = EVERY_CLASS[name]
    for index in range(count):
        code = draw(patterns[index % len(patterns)], rng)
        assert checker.check([code]) != FaultKind.UNDEFINED, code.hex()
    return checker.tally


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("name", EVERY_CLASS)
def test_class_agrees(name, scale):
    is_subtle = name in ("floating-point arithmetic", "floating-point conversion")
    count = scale * (3000 if is_subtle else max(300, 20 * len(EVERY_CLASS[name])))
    assert check_class(name, count)[None] > count / 2


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("last", [None, BRANCHES], ids=["plain", "branching"])
def test_it_blocks_agree(last, scale):
    rng = random.Random(scale)
    checker = Checker(rng)
    count = 1000 * scale
    for _ in range(count):
        block = draw_it_block(IN_IT_BLOCKS, rng, last)
        assert checker.check(block) != FaultKind.UNDEFINED, b"".join(block).hex()
    assert checker.tally[None] > count / 2


def is_comparable(code):
    """False for what stops Unicorn or changes its mode, all of which have tests of their own."""
    first = int.from_bytes(code[:2], "little")
    if len(code) == 2:
        is_it_hint_or_breakpoint = first >> 9 == 0xBE00 >> 9
        return not is_it_hint_or_breakpoint and first & 0xFFE0 != 0xB660
    is_store_exclusive = first & 0xFF70 == 0xE840
    return not is_store_exclusive and not (first & 0xFF80 == 0xF380 and code[3] & 0xD0 == 0x80)


@pytest.mark.parametrize("stride", [23, pytest.param(1, marks=pytest.mark.long)])
def test_16_bit_space_agrees(stride):
    checker = Checker(random.Random(stride))
    for code in filter(is_comparable, map(halfword, range(0, 0xE800, stride))):
        checker.check([code])
    assert checker.tally[None] > 0.9 * checker.tally.total()


@pytest.mark.parametrize("scale", SCALES)
def test_nothing_runs_that_unicorn_refuses(scale):
    """Arbitrary words, and valid ones with a bit flipped, are either refused or agree."""
    rng = random.Random(scale)
    checker = Checker(rng)
    patterns = [pattern for patterns in EVERY_CLASS.values() for pattern in patterns]
    for _ in range(2500 * scale):
        near_miss = int.from_bytes(draw(rng.choice(patterns), rng), "little") ^ 1 << rng.randrange(
            32
        )
        for word in (near_miss, rng.getrandbits(32) | 0xE000):
            code = word.to_bytes(4, "little")
            if word & 0xFFFF >= 0xE800 and is_comparable(code):
                checker.check([code])
    assert min(checker.tally[None], checker.tally[FaultKind.UNDEFINED]) > 1000 * scale


@pytest.mark.parametrize(
    ("file", "right", "wrong", "name"),
    [
        ("multiply.c", "m->q |= sum != (int32_t)sum;", "", "multiply"),
        ("softfloat.c", "rest == 2 && whole % 2 == 1", "rest == 2", "floating-point arithmetic"),
        ("general_transfer.c", "t.words[i] = m->r[t.registers[i]];", "t.words[i] = 0;", "pairs"),
    ],
    ids=["flag", "rounding", "memory"],
)
def test_planted_fault_is_caught(file, right, wrong, name, tmp_path, monkeypatch):
    (original,) = (path for path in library.sources() if path.name == file)
    assert original.read_text().count(right) == 1
    planted = tmp_path / file
    planted.write_text(original.read_text().replace(right, wrong))
    faulty = library.build([planted if path == original else path for path in library.sources()])
    monkeypatch.setattr(library, "load", lambda: faulty)
    with pytest.raises(Mismatch):
        check_class(name, 2000)
