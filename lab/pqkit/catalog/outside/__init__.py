"""Implementations from outside the library: folders with the NIST API."""
