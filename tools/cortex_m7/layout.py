"""What both schemes' transforms share: eight words in x0 to x7, loops, and the file's form."""

from tools.cortex_m7.pairing import paired

X = [f"x{i}" for i in range(8)]
RETURN = "pop.w {r0-r2, r4-r11, pc}"

# For each of the seven factors of three layers, in the order of the tables: its butterflies.
THREE_LAYERS = [
    [(X[low], X[low + span]) for low in range(start, start + span)]
    for span in (4, 2, 1)
    for start in range(0, 8, 2 * span)
]


def load(offsets: list[int], base: str = "poly") -> list[str]:
    return [f"ldr.w {x}, [{base}, #{offset}]" for x, offset in zip(X, offsets, strict=False)]


def store(offsets: list[int]) -> list[str]:
    """Neighbouring words go in pairs, since a store takes a turn from the multiplier."""
    if offsets[1] == offsets[0] + 4:
        return [f"strd {X[i]}, {X[i + 1]}, [poly, #{offsets[i]}]" for i in range(0, 8, 2)]
    return [f"str.w {x}, [poly, #{offset}]" for x, offset in zip(X, offsets, strict=False)]


def strided(stride: int, start: int = 0) -> list[int]:
    return [start + i * stride for i in range(8)]


def advance(pointer: str, distance: int) -> str:
    return f"{'add' if distance > 0 else 'sub'}.w {pointer}, {pointer}, #{abs(distance)}"


def loop(body: list[str], step: int, turns: int) -> list[str]:
    """Moves `poly` on by `step` after each turn. Its final value waits in the word at SP."""
    ending = [advance("poly", step), "ldr.w t, [sp]", "cmp.w poly, t"]
    return [
        f"{'add' if step > 0 else 'sub'}.w t, poly, #{abs(step) * turns}",
        "str.w t, [sp]",
        "1:",
        *paired([*body, *ending]),
        "bne.w 1b",
    ]


def source_file(include: str, name: str, comment: str, lines: list[str]) -> str:
    """The two words at SP are free for loops."""
    lines = ["push.w {r0-r2, r4-r11, lr}", *lines]
    body = "".join(f"{line}\n" if line[-1:] in ":" else f"    {line}\n" for line in lines)
    return (
        f'#include "{include}"\n\n@ {comment}\n'
        "@ The arithmetic and ranges are those of the file of this name in the folder above. An\n"
        "@ indented instruction should issue together with the one before it.\n"
        "@ uses:   48 bytes of stack, no FPU\n@ timing: fixed\n"
        f"function {name}\n{body}end {name}\n"
    )
