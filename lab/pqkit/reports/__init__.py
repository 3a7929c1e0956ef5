"""Turns result files into tables, pages and verdicts. Nothing here builds or runs a scheme."""
