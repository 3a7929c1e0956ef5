"""Random register contents, weighted towards the values where arithmetic goes wrong."""

CORE = [*(f"r{number}" for number in range(13)), "sp", "lr"]
SINGLES = [f"s{number}" for number in range(32)]
STATE = [*CORE, *SINGLES, "xpsr", "fpscr"]

THUMB = 1 << 24
APSR_BITS = 0xF80F_0000
FPSCR_BITS = 0xF7C0_009F
INEXACT = 1 << 4

_BYTES = [0x00, 0x01, 0x7F, 0x80, 0xFF]
_HALVES = [0x0000, 0x0001, 0x7FFF, 0x8000, 0xFFFF]
_WORDS = [0, 1, 0x7FFF_FFFF, 0x8000_0000, 0x8000_8000, 0xFFFF_FFFF]
# Around: zero, square roots of the extremes, half precision's ends, one, integer limits, infinity.
_EXPONENTS = [0, 0, 0, 1, 2, 63, 64, 102, 103, 112, 113, 126, 127, 127, 128, 142, 143, 144, 150]
_EXPONENTS += [157, 158, 159, 190, 191, 253, 254, 255, 255]
# The same for doubles, with the ends of single precision too.
_DOUBLE_EXPONENTS = [0, 0, 0, 1, 1, 2, 511, 512, 873, 874, 896, 897, 998, 1008, 1009, 1022, 1023]
_DOUBLE_EXPONENTS += [1023, 1024, 1038, 1039, 1053, 1054, 1055, 1075, 1150, 1151, 1534, 1535]
_DOUBLE_EXPONENTS += [2045, 2046, 2047, 2047]


def random_integer(rng):
    match rng.randrange(8):
        case 0:
            return rng.choice(_WORDS)
        case 1:
            return rng.choice(_HALVES) << 16 | rng.choice(_HALVES)
        case 2:
            return int.from_bytes(bytes(rng.choices(_BYTES, k=4)))
        case 3:
            return rng.randrange(66)
        case 4:
            return rng.getrandbits(rng.randint(1, 32))
        case _:
            return rng.getrandbits(32)


def random_float(rng):
    exponent = rng.choice(_EXPONENTS) if rng.random() < 0.7 else rng.randint(100, 160)
    # Few bits give exact results and ties; nearly all give carries.
    sparse = 1 << rng.randrange(23) | 1 << rng.randrange(23)
    fraction = rng.choice([0, 0x7F_FFFF, sparse, sparse ^ 0x7F_FFFF, rng.getrandbits(23)])
    return rng.getrandbits(1) << 31 | exponent << 23 | fraction


def random_double(rng):
    exponent = rng.choice(_DOUBLE_EXPONENTS) if rng.random() < 0.6 else rng.randint(990, 1080)
    full, sparse = (1 << 52) - 1, 1 << rng.randrange(52) | 1 << rng.randrange(52)
    fraction = rng.choice([0, full, sparse, sparse ^ full, rng.getrandbits(52)])
    return rng.getrandbits(1) << 63 | exponent << 52 | fraction


def random_address(rng):
    """A base, or an index: any two of them, scaled and offset, stay in the first 48 KiB."""
    return 0x1000 + rng.randrange(0, 0x400, 4 if rng.random() < 0.75 else 1)


class States:
    """Draws from pools made once, which is far quicker than making each value anew."""

    def __init__(self, rng, pool_size=4096, doubles=False):
        self._rng = rng
        self._integers = [random_integer(rng) for _ in range(pool_size)]
        self._floats = [random_float(rng) for _ in range(pool_size)]
        self._doubles = [random_double(rng) for _ in range(pool_size * doubles)]

    def draw(self, addresses=()):
        rng = self._rng
        state = dict(zip(CORE, rng.choices(self._integers, k=len(CORE)), strict=True))
        state |= zip(SINGLES, rng.choices(self._floats, k=len(SINGLES)), strict=True)
        state |= {name: random_address(rng) for name in sorted(addresses)}
        state["sp"] = random_address(rng) & ~3
        state["xpsr"] = THUMB | rng.getrandbits(32) & APSR_BITS
        # A sticky flag that is already set hides whether the instruction would set it.
        state["fpscr"] = rng.getrandbits(32) & FPSCR_BITS & (~0xFF if rng.random() < 0.8 else ~0)
        if self._doubles and rng.random() < 0.75:
            values = rng.choices(self._doubles, k=len(SINGLES) // 2)
            halves = (half for value in values for half in (value & 0xFFFF_FFFF, value >> 32))
            state |= zip(SINGLES, halves, strict=True)
        if rng.random() < 0.25:
            state["fpscr"] = INEXACT  # as programs run, and where the simulator takes a short cut
        return state
