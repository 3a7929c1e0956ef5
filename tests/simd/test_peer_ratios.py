"""The arithmetic of `make bench-peers`. Building the peers themselves takes minutes."""

from bench.peers import comparisons


def test_a_ratio_is_ours_over_theirs_and_ignores_a_disturbed_round():
    report = "sign pqkit 1000 2000 90000\nsign slow 4000 8000 4000\nsign quick 500 1000 500\n"
    assert [each.record() for each in comparisons("set", report + "keygen pqkit 1 1 1\n")] == [
        {"scheme": "set", "operation": "sign", "peer": "slow", "ratio": 0.25},
        {"scheme": "set", "operation": "sign", "peer": "quick", "ratio": 2.0},
    ]
