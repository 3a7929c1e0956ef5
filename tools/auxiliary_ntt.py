"""The twiddles of arithmetic/ntt."""

from itertools import count

from tools.lattice import Field, transform_factors

Q = 33_556_993  # the first prime after 2^25 that is 1 modulo 512
_POWERS = (pow(base, (Q - 1) // 512, Q) for base in count(2))
_ROOT = next(power for power in _POWERS if pow(power, 256, Q) == Q - 1)
# Node k of the tree of factors has the children 2k and 2k + 1.
_ZETAS = [pow(_ROOT, int(f"{node:08b}"[::-1], 2), Q) for node in range(256)]


def _factor(value: int) -> str:
    centred = (value + Q // 2) % Q - Q // 2
    return f"{{{centred}, {((centred << 33) + Q) // (2 * Q)}}}"


def _subtree(top: int, layers: int) -> str:
    nodes = [(top << depth) + i for depth in range(layers) for i in range(1 << depth)]
    return "{" + ", ".join(_factor(_ZETAS[node]) for node in nodes) + "}"


def source() -> str:
    scale = 1 << 24
    fields = [
        str(Q),
        f"{pow(-Q, -1, 1 << 32):#x}",
        _factor(1),
        f"{{{_factor(scale)}, {_factor(scale * _ZETAS[1])}}}",
        _subtree(1, 2),
        "{" + ",\n     ".join(_subtree(top, 3) for top in (*range(4, 8), *range(32, 64))) + "}",
    ]
    table = "const ntt_ring pqkit_ntt_auxiliary = {\n    " + ",\n    ".join(fields) + "};\n"
    return f'#include "arithmetic/ntt/ring.h"\n\n/* clang-format off */\n{table}'


def simd_factors() -> str:
    table = transform_factors("static const TRANSFORM_FACTORS(256) FACTORS", Field(Q, 32), _ZETAS)
    return f'#include "lattice/factors.h"\n\n{table}'
