"""Writes the unrolled SHA-256 kernels for ARMv7E-M."""
