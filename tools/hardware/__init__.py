"""Writes the schedule of the ML-KEM core in hw/."""
