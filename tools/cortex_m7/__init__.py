"""Writes the NTTs in an order that suits the Cortex-M7."""
