"""ML-DSA's transforms. They use the tables of the Cortex-M4's, and reduce at the same places."""

from tools.cortex_m7 import layout
from tools.cortex_m7.layout import RETURN, THREE_LAYERS, X, advance, load, loop, store, strided

INCLUDE = "ml-dsa/armv7em/barrett.inc"
POLY = 1024
FACTOR = 8
SUBTREE = 7 * FACTOR

Pairs = list[tuple[str, str]]


def factor(index: int) -> list[str]:
    offset = FACTOR * index
    return [f"ldr.w quotient, [zetas, #{offset + 4}]", f"ldr.w zeta, [zetas, #{offset}]"]


def forward(pairs: Pairs, zeta: str = "zeta", quotient: str = "quotient") -> list[str]:
    return [
        line
        for a, b in pairs
        for line in (
            f"smmulr t, {b}, {quotient}",
            f"mls {b}, {b}, {zeta}, {a}",
            f"mla {b}, t, q, {b}",
            f"rsb {a}, {b}, {a}, lsl #1",
        )
    ]


def multiply(x: str) -> list[str]:
    return [f"smmulr t, {x}, quotient", f"mul {x}, {x}, zeta", f"mls {x}, t, q, {x}"]


def inverse(index: int, pairs: Pairs) -> list[str]:
    lines = factor(index)
    for a, b in pairs:
        lines += [f"sub.w {b}, {b}, {a}", f"add.w {a}, {b}, {a}, lsl #1", *multiply(b)]
    return lines


def three_forward(stride: int) -> list[str]:
    lines = load(strided(stride))
    for index, pairs in enumerate(THREE_LAYERS):
        lines += factor(index) + forward(pairs)
    return lines + store(strided(stride))


def three_inverse(stride: int, reduces: bool) -> list[str]:
    lines = load(strided(stride))
    for index, mirrored in ((6, 3), (5, 4), (4, 5), (3, 6), (2, 1), (1, 2), (0, 0)):
        lines += inverse(index, THREE_LAYERS[mirrored])
    if reduces:
        lines += ["asr.w zeta, x0, #23", "mls x0, zeta, q, x0"]
    return lines + store(strided(stride))


def middle_pass(body: list[str], subtree_step: int) -> list[str]:
    """Layers 3 to 5: eight turns in each quarter of the polynomial."""
    return [
        f"add.w t, poly, #{POLY}",
        "str.w t, [sp, #4]",
        "2:",
        *loop(body, 4, 8),
        "ldr.w t, [sp, #4]",
        advance("poly", POLY // 4 - 32),
        advance("zetas", subtree_step),
        "cmp.w poly, t",
        "bne.w 2b",
        advance("poly", -POLY),
    ]


def first_two_layers(columns: int) -> list[str]:
    """Here zetas points to the input, and x4 to x7 hold the second layer's factors."""
    lines = []
    for column in range(columns):
        offsets = strided(POLY // 4, 4 * column)[:4]
        lines += load(offsets, "zetas") + forward([("x0", "x2"), ("x1", "x3")])
        lines += forward([("x2", "x3")], "x6", "x7") + forward([("x0", "x1")], "x4", "x5")
        lines += store(offsets)
    return [*lines, advance("zetas", 4 * columns)]


def ntt() -> str:
    lines = [
        "constant q, Q",
        "address t, pqkit_ml_dsa_zetas",
        "ldm t, {zeta, quotient, x4, x5, x6, x7}",
        *loop(first_two_layers(4), 16, 16),
        advance("poly", -POLY // 4),
        "address zetas, (pqkit_ml_dsa_zetas + 3 * FACTOR)",
        *middle_pass(three_forward(32), SUBTREE),
        *loop([*three_forward(4), advance("zetas", SUBTREE)], 32, 32),
        RETURN,
    ]
    return layout.source_file(INCLUDE, "pqkit_ml_dsa_ntt", "The NTT.", lines)


def last_two_layers() -> list[str]:
    """Two columns at a time: the even registers hold one, and the odd ones its neighbour."""
    offsets = [POLY // 4 * row + 4 * column for row in range(4) for column in range(2)]
    lines = load(offsets) + inverse(0, THREE_LAYERS[1]) + inverse(1, THREE_LAYERS[2])
    lines += inverse(2, THREE_LAYERS[0]) + factor(3)
    return lines + [line for x in X[:4] for line in multiply(x)] + store(offsets)


def inverse_ntt() -> str:
    lines = [
        "constant q, Q",
        "address zetas, (pqkit_ml_dsa_zetas + 3 * FACTOR + (4 + 31) * SUBTREE)",
        *loop([*three_inverse(4, reduces=True), advance("zetas", -SUBTREE)], 32, 32),
        advance("poly", -POLY),
        *middle_pass(three_inverse(32, reduces=False), -SUBTREE),
        "address zetas, pqkit_ml_dsa_last_inverse_zetas",
        *loop(last_two_layers(), 8, 32),
        RETURN,
    ]
    return layout.source_file(INCLUDE, "pqkit_ml_dsa_inverse_ntt", "The inverse NTT.", lines)
