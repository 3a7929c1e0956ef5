"""The bytes of Falcon keys inside PKCS#8, for which there is no standard."""

from pqkit.keys import der
from pqkit.keys.algorithms import Stateless
from pqkit.keys.library import library_for
from pqkit.keys.records import PrivateKey

# A key starts with a byte that holds log2 of the degree, and this if it is secret.
_SECRET_HEADER = 0x50
_Q = 12289
_COEFFICIENT_BITS = 14


def _log_degree(algorithm: Stateless) -> int:
    return 9 if algorithm.set_name.endswith("512") else 10


def encode(key: PrivateKey) -> bytes:
    """As Bouncy Castle has it. That lacks the padded sets, which take Open Quantum Safe's form."""
    if key.algorithm.is_padded:
        return der.wrapped(key.expanded + key.public)
    degree = 1 << _log_degree(key.algorithm)
    f_and_g, big_f = key.expanded[1:-degree], key.expanded[-degree:]
    half = len(f_and_g) // 2
    return der.encode_falcon(f_and_g[:half], f_and_g[half:], big_f, key.public[1:])


def decode(algorithm: Stateless, data: bytes) -> tuple[bytes, bytes | None]:
    """The secret key, and the public key if there is one."""
    log_degree = _log_degree(algorithm)
    if parts := der.parse_falcon(data):
        polynomials, h = parts
        public = None if h is None else bytes([log_degree]) + h
        return bytes([_SECRET_HEADER + log_degree]) + polynomials, public
    data, length = der.unwrapped(data) or data, library_for(algorithm).sizes["secret_key"]
    return data[:length], data[length:] or None


def is_public_key(algorithm: Stateless, raw: bytes) -> bool:
    """For bytes of the right length."""
    h, mask = int.from_bytes(raw[1:]), (1 << _COEFFICIENT_BITS) - 1
    shifts = range(0, 8 * len(raw[1:]), _COEFFICIENT_BITS)
    return raw[0] == _log_degree(algorithm) and all(h >> shift & mask < _Q for shift in shifts)
