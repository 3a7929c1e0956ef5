"""The Keccak permutation for ARMv7E-M: its dataflow, the search for a schedule, and the assembly."""
