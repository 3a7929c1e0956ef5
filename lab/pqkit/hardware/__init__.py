"""Simulates, checks and synthesises the cores of hw/."""

DEFAULT_CASES = 4
DEFAULT_RUNS = 20
