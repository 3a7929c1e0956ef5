"""The simulator's verdict, on which the search for Keccak schedules relies."""

import pytest
from tools.keccak import assembly
from tools.keccak.judge import Verdict, judge

from pqkit.errors import CheckError

SOURCE = assembly.source("small")


def test_a_needless_instruction_loses_on_both_boards():
    stored = judge("small", SOURCE)
    slower = judge("small", SOURCE.replace("1:\n", "1:\n    mov.w r0, r0\n"))
    assert all(ours > theirs for ours, theirs in zip(slower.cycles, stored.cycles, strict=True))
    assert (stored.beats(slower), slower.beats(stored), stored.beats(stored)) == (
        True,
        False,
        False,
    )


def test_a_wrong_permutation_gets_no_verdict():
    with pytest.raises(CheckError, match="wrong"):
        judge("small", SOURCE.replace("bic.w", "orn", 1))


@pytest.mark.parametrize("rival", [Verdict((90, 101), 64, 0), Verdict((90, 90), 72, 0)])
def test_a_loss_on_one_board_or_a_deeper_frame_is_no_win(rival):
    assert not rival.beats(Verdict((100, 100), 64, 0))
