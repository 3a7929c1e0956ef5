"""The constants of SHA-2, computed as FIPS 180-4 defines them."""

from tools.tables import c_array

PRIMES = [n for n in range(2, 410) if all(n % divisor for divisor in range(2, n))]
WORD = 2**64


def root_fraction(number: int, degree: int) -> int:
    """The first 64 bits of the fractional part of a root."""
    root = 0
    for bit in reversed(range(72)):
        if (root | 1 << bit) ** degree <= number * WORD**degree:
            root |= 1 << bit
    return root % WORD


def sigma(x: int, *turns: int, shift: int = 64) -> int:
    total = x >> shift
    for turn in turns:
        total ^= (x >> turn | x << (64 - turn)) % WORD
    return total


def truncated_initial(bits: int, initial: list[int], k: list[int]) -> list[int]:
    """Section 5.3.6: SHA-512 of the function's name, from an altered initial value."""
    name = f"SHA-512/{bits}".encode()
    block = (name + b"\x80").ljust(127, b"\0") + bytes([8 * len(name)])
    w = [int.from_bytes(block[i : i + 8], "big") for i in range(0, 128, 8)]
    while len(w) < 80:
        w.append(
            (sigma(w[-2], 19, 61, shift=6) + w[-7] + sigma(w[-15], 1, 8, shift=7) + w[-16]) % WORD
        )
    v = altered = [word ^ 0xA5A5A5A5A5A5A5A5 for word in initial]
    for constant, word in zip(k, w, strict=True):
        a, b, c, d, e, f, g, h = v
        t1 = h + sigma(e, 14, 18, 41) + (e & f ^ ~e & g) + constant + word
        t2 = sigma(a, 28, 34, 39) + (a & b ^ a & c ^ b & c)
        v = [(t1 + t2) % WORD, a, b, c, (d + t1) % WORD, e, f, g]
    return [(x + y) % WORD for x, y in zip(altered, v, strict=True)]


def constants() -> str:
    k = [root_fraction(prime, 3) for prime in PRIMES[:80]]
    roots = [root_fraction(prime, 2) for prime in PRIMES[:16]]
    tables = [
        ("256_k", 32, [word >> 32 for word in k[:64]]),
        ("512_k", 64, k),
        ("224_initial", 32, [word % 2**32 for word in roots[8:]]),
        ("256_initial", 32, [word >> 32 for word in roots[:8]]),
        ("384_initial", 64, roots[8:]),
        ("512_initial", 64, roots[:8]),
        *((f"512_{t}_initial", 64, truncated_initial(t, roots[:8], k)) for t in (224, 256)),
    ]
    parts = ['#include "hash/sha2/compress.h"\n']
    for name, bits, words in tables:
        declaration = f"const uint{bits}_t pqkit_sha2_{name}[{len(words)}]"
        parts.append(c_array(declaration, [f"0x{w:0{bits // 4}X}" for w in words], 256 // bits))
    return "\n".join(parts)
