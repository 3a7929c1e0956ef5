"""Writes known-answer files, and replays those of others."""

from pqkit.jobs.vectors.generate import DEFAULT_COUNT, DEFAULT_SEED, generate_rsp
from pqkit.jobs.vectors.replay import Replay, affordable_efforts, replay, replay_named

__all__ = [
    "DEFAULT_COUNT",
    "DEFAULT_SEED",
    "Replay",
    "affordable_efforts",
    "generate_rsp",
    "replay",
    "replay_named",
]
