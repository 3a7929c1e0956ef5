"""Simulates, checks and synthesises the cores of hw/."""
