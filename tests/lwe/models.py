"""Saber, NewHope and FrodoKEM as their specifications state them, with no regard for speed."""

import functools
from hashlib import sha3_256, sha3_512, shake_128, shake_256

import numpy as np
from Crypto.Cipher import AES


def pack(values, width, order="little"):
    shifts = np.arange(width)[:: 1 if order == "little" else -1]
    bits = np.asarray(values, np.int64).reshape(-1, 1) >> shifts & 1
    return np.packbits(bits.astype(np.uint8), bitorder=order).tobytes()


def unpack(data, width, order="little"):
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder=order)
    weights = 1 << np.arange(width)[:: 1 if order == "little" else -1]
    return bits[: len(bits) // width * width].reshape(-1, width) @ weights


def binomial(data, half):
    counts = unpack(data, 1).reshape(-1, 2, half).sum(axis=2)
    return counts[:, 0] - counts[:, 1]


def ring_dot(a, b):
    """The sum of products modulo x^256 + 1, over the integers."""
    full = sum(map(np.convolve, a, b))
    return full[:256] - np.append(full[256:], 0)


class Saber:
    def __init__(self, rank, mu, t_bits):
        self.rank, self.mu, self.t_bits = rank, mu, t_bits

    def encaps(self, public_key, seed):
        rank, message = self.rank, sha3_256(seed).digest()
        derived = sha3_512(message + sha3_256(public_key).digest()).digest()
        a = unpack(shake_128(public_key[-32:]).digest(416 * rank**2), 13).reshape(rank, rank, 256)
        noise = shake_128(derived[32:]).digest(32 * self.mu * rank)
        s = binomial(noise, self.mu // 2).reshape(rank, 256)
        v = ring_dot(unpack(public_key[:-32], 10).reshape(rank, 256), s)
        ciphertext = pack([(ring_dot(row, s) + 4) >> 3 for row in a], 10)
        ciphertext += pack((v + 4 - 512 * unpack(message, 1)) >> (10 - self.t_bits), self.t_bits)
        return ciphertext, sha3_256(derived[:32] + sha3_256(ciphertext).digest()).digest()

    def decrypt(self, ciphertext, secret_key):
        rank, dropped = self.rank, 10 - self.t_bits
        s = unpack(secret_key[: 416 * rank], 13).reshape(rank, 256)
        v = ring_dot(unpack(ciphertext[: 320 * rank], 10).reshape(rank, 256), s)
        hidden = unpack(ciphertext[320 * rank :], self.t_bits) << dropped
        return pack((v - hidden + 256 - (1 << (dropped - 1)) + 4) >> 9, 1)

    def rejection(self, ciphertext, secret_key):
        return sha3_256(secret_key[-32:] + sha3_256(ciphertext).digest()).digest()


def bit_reversal(n):
    return np.array([int(f"{i:0{n.bit_length() - 1}b}"[::-1], 2) for i in range(n)])


@functools.cache
def evaluation(n, root):
    """Row i has the powers of root^(2i + 1), modulo 12289."""
    powers = np.array([pow(root, e, NewHope.Q) for e in range(2 * n)])
    return powers[np.outer(2 * np.arange(n) + 1, np.arange(n)) % (2 * n)]


class NewHope:
    Q = 12289

    def __init__(self, n, gamma):
        self.n, self.gamma, self.poly_bytes = n, gamma, n * 14 // 8

    def ntt(self, poly):
        return evaluation(self.n, self.gamma) @ poly % self.Q

    def inverse_ntt(self, values):
        matrix = evaluation(self.n, pow(self.gamma, -1, self.Q))
        return values % self.Q @ matrix * pow(self.n, -1, self.Q) % self.Q

    def _expand(self, seed):
        runs = [unpack(shake_128(seed + bytes([i])).digest(336), 16) for i in range(self.n // 64)]
        return np.concatenate([run[run < 5 * self.Q][:64] for run in runs])

    def _sample(self, seed, nonce):
        runs = (shake_256(seed + bytes([nonce, i])).digest(128) for i in range(self.n // 64))
        return binomial(b"".join(runs), 8)

    def encaps(self, public_key, seed):
        q, message = self.Q, shake_256(b"\x04" + seed).digest(32)
        derived = shake_256(b"\x08" + message + shake_256(public_key).digest(32)).digest(96)
        coins = derived[32:64]
        s, e = (self.ntt(self._sample(coins, nonce)[bit_reversal(self.n)]) for nonce in (0, 1))
        u = (self._expand(public_key[-32:]) * s + e) % q
        v = self.inverse_ntt(unpack(public_key[:-32], 14) * s) + self._sample(coins, 2)
        v = (v + np.resize(unpack(message, 1), self.n) * (q // 2)) % q
        ciphertext = pack(u, 14) + pack((8 * v + q // 2) // q, 3) + derived[64:]
        return ciphertext, self._secret(derived[:32], ciphertext)

    def decrypt(self, ciphertext, secret_key):
        q, length = self.Q, self.poly_bytes
        product = unpack(ciphertext[:length], 14) * unpack(secret_key[:length], 14)
        v = (unpack(ciphertext[length:-32], 3) * q + 4) >> 3
        distances = abs((self.inverse_ntt(product) - v) % q - q // 2).reshape(-1, 256).sum(axis=0)
        return pack(distances < q * self.n // 1024, 1)

    def rejection(self, ciphertext, secret_key):
        return self._secret(secret_key[-32:], ciphertext)

    def _secret(self, key, ciphertext):
        return shake_256(key + shake_256(ciphertext).digest(32)).digest(32)


class Frodo:
    def __init__(self, shake, secret_bytes, probabilities):
        self.shake, self.secret_bytes = shake, secret_bytes
        self.table = np.cumsum([probabilities[0] // 2 - 1, *probabilities[1:-1]])

    def sample(self, uniform):
        return (uniform[:, None] >> 1 > self.table).sum(axis=1) * (1 - 2 * (uniform & 1))

    def rejection(self, ciphertext, secret_key):
        return self.shake(ciphertext + secret_key[: self.secret_bytes]).digest(self.secret_bytes)

    @staticmethod
    def row(generator, seed, i, n):
        if generator == "shake":
            return unpack(shake_128(pack([i], 16) + seed).digest(2 * n), 16)
        blocks = b"".join(pack([i, j, 0, 0, 0, 0, 0, 0], 16) for j in range(0, n, 8))
        return unpack(AES.new(seed, AES.MODE_ECB).encrypt(blocks), 16)


_FRODO = {
    640: Frodo(shake_128, 16, [9288, 8720, 7216, 5264, 3384, 1918, 958, 422, 164, 56, 17, 4, 1]),
    976: Frodo(shake_256, 24, [11278, 10277, 7774, 4882, 2545, 1101, 396, 118, 29, 6, 1]),
    1344: Frodo(shake_256, 32, [18286, 14320, 6876, 2023, 364, 40, 2]),
}
MODELS = {
    "lightsaber": Saber(2, 10, 3),
    "saber": Saber(3, 8, 4),
    "firesaber": Saber(4, 6, 6),
    "newhope512cca": NewHope(512, 10968),
    "newhope1024cca": NewHope(1024, 7),
    **{f"frodokem-{n}-{g}": model for n, model in _FRODO.items() for g in ("aes", "shake")},
}
