"""The constants of Keccak-f[1600], computed as FIPS 202 defines them."""

ROUNDS = 24


def rho_offsets() -> list[int]:
    """The left rotation of lane x + 5y (Algorithm 2)."""
    offsets = [0] * 25
    x, y = 1, 0
    for t in range(24):
        offsets[x + 5 * y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def round_constants() -> list[int]:
    """Algorithms 5 and 6."""
    constants = []
    lfsr = 1
    for _ in range(ROUNDS):
        constant = 0
        for j in range(7):
            constant |= (lfsr & 1) << (2**j - 1)
            lfsr = (lfsr << 1) ^ (0x171 if lfsr & 0x80 else 0)
        constants.append(constant)
    return constants


def half_of(lane: int, half: int) -> int:
    """The even (0) or odd (1) bits of a lane, as one word."""
    return sum((lane >> (2 * i + half) & 1) << i for i in range(32))
