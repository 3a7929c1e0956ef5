"""Drives a Cortex-M core through GDB's remote serial protocol."""
