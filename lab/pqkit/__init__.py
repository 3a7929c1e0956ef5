"""The pqkit lab: builds post-quantum code for small Arm machines, then tests and times it.

Scripts use `pqkit.api`. Imports run one way: cli -> api -> jobs -> device -> build -> catalog.
"""
