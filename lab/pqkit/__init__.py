"""The pqkit lab: builds post-quantum code for small Arm machines, then tests and times it.

Imports run one way: cli -> jobs -> device -> build -> catalog.
"""
