"""The parameter sets of SIKE, and all that follows from their two exponents."""
