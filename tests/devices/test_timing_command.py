"""`pqkit timing`, on the simulator and through a GDB server."""

import json

import pytest

from .mock_board import Board
from .mock_server import MockServer
from .support import serving

F767 = "stm32f767"
CAVEAT = "only reflects the simulator's model"


def timed(pqkit, tmp_path, *flags):
    shown = pqkit("timing", "--target", F767, "--json", tmp_path / "out.json", *flags).ok()
    results = json.loads((tmp_path / "out.json").read_text())["results"]
    return shown, {each["instruction"]: each for each in results}


def test_simulator_shows_its_model_and_says_so(pqkit, tmp_path):
    shown, results = timed(pqkit, tmp_path, "--runs", 2)
    assert CAVEAT in shown
    doubles = {f"{name}.f64" for name in ("vadd", "vsub", "vmul", "vmla", "vfma", "vdiv")}
    assert {name for name, each in results.items() if each["varies"]} == {"udiv", "sdiv", *doubles}
    assert {each["timing"] for each in results.values()} == {"estimated"}
    sums = results["vadd.f64"]["cycles"]
    classes = ("equal-exponents", "different-exponents", "zero", "subnormal")
    assert [round(sums[name]["mean"]) for name in classes] == [1, 2, 3, 3]


def test_a_board_gives_what_its_core_spent(pqkit, tmp_path):
    flags = ("VADD", "mul,udiv", "--runs", 1)
    _, expected = timed(pqkit, tmp_path, *flags)
    with serving(MockServer(Board(F767))) as server:
        shown, found = timed(pqkit, tmp_path, *flags, "--server", server)
    assert CAVEAT not in shown
    assert list(found) == ["vadd.f32", "vadd.f64", "mul", "udiv"]
    assert found == {n: e | {"device": "gdb", "timing": "measured"} for n, e in expected.items()}


def test_a_board_with_no_counter_gives_no_verdict(pqkit):
    with serving(MockServer(Board(F767, counts=False))) as server:
        outcome = pqkit("timing", "--target", F767, "--server", server)
    assert (outcome.code, outcome.out) == (1, "")
    assert "no working cycle counter" in outcome.err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("udvi", "Did you mean 'udiv'?"),
        ("vadd.f64", "stm32l4r5 with float ABI hard has no vadd.f64"),
        ("vadd --float-abi soft", "has no vadd"),
        ("--target mps2-an500", "qemu counts no Cortex-M cycles"),
        ("--target host", "native counts no Cortex-M cycles"),
    ],
)
def test_wrong_usage(pqkit, flags, message):
    outcome = pqkit("timing", *flags.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
