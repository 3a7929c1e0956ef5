"""The ring of arithmetic/ntt: an auxiliary prime and its twiddles."""

from itertools import count

PRIME = 33_556_993  # the first prime after 2^25 that is 1 modulo 512


def _factor(value: int, q: int) -> str:
    centred = (value + q // 2) % q - q // 2
    return f"{{{centred}, {((centred << 33) + q) // (2 * q)}}}"


def ring(name: str, q: int) -> str:
    """The definition of an `ntt_ring`."""
    powers = (pow(base, (q - 1) // 512, q) for base in count(2))
    root = next(power for power in powers if pow(power, 256, q) == q - 1)
    # Node k of the tree of factors has the children 2k and 2k + 1.
    zetas = [pow(root, int(f"{node:08b}"[::-1], 2), q) for node in range(256)]

    def subtree(top: int, layers: int) -> str:
        nodes = [(top << depth) + i for depth in range(layers) for i in range(1 << depth)]
        return "{" + ", ".join(_factor(zetas[node], q) for node in nodes) + "}"

    scale = 1 << 24
    fields = [
        str(q),
        f"{pow(-q, -1, 1 << 32):#x}",
        _factor(1, q),
        f"{{{_factor(scale, q)}, {_factor(scale * zetas[1], q)}}}",
        subtree(1, 2),
        "{" + ",\n     ".join(subtree(top, 3) for top in (*range(4, 8), *range(32, 64))) + "}",
    ]
    return f"const ntt_ring {name} = {{\n    " + ",\n    ".join(fields) + "};\n"


def source() -> str:
    table = ring("pqkit_ntt_auxiliary", PRIME)
    return f'#include "arithmetic/ntt/ntt.h"\n\n/* clang-format off */\n{table}'
