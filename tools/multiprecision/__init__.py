"""Multi-precision arithmetic for ARMv7E-M, which X25519 and SIKE share.

`arithmetic` states the algorithms as a `program` on words, `allocation` gives the words registers,
and `assembly` places the loads and stores and writes the function.
"""
