"""Keccak-f[1600] for ARMv7E-M: its dataflow, the search for a schedule, and the assembly."""
