"""The primes 2^e2 3^e3 - 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ParameterSet:
    e2: int
    e3: int

    @property
    def prime(self) -> int:
        return int(3**self.e3 << self.e2) - 1

    @property
    def name(self) -> str:
        return f"sikep{self.prime.bit_length()}"

    @property
    def words(self) -> int:
        """Of 32 bits. They are even in number, so limbs of 64 have the same Montgomery radix."""
        return 2 * -(-self.prime.bit_length() // 64)


SETS = (
    ParameterSet(216, 137),
    ParameterSet(250, 159),
    ParameterSet(305, 192),
    ParameterSet(372, 239),
)
