"""The target aarch64 away from an Arm machine: its traces, estimates and messages."""

import json
import shutil
from pathlib import Path

import pytest
from tests.simd.paths import flags_of, setup_of

from pqkit.catalog import Catalog
from pqkit.device import In, Out, estimate
from pqkit.device.traced import _words

pytestmark = [pytest.mark.aarch64, pytest.mark.llvm_mca]

FOLDER = Path(__file__).parents[1] / "outside/folders/kem"

# A multiplication takes 5 cycles in LLVM's model, and these depend on each other.
CHAIN = """
    .global chain
    .type chain, %function
chain:
    mov x2, x30
1:  bl 2f
    subs x0, x0, #1
    b.ne 1b
    ret x2
2:  .rept 4
    mul x1, x1, x1
    .endr
    ret
    .size chain, . - chain
"""


def test_a_known_loop_and_a_whole_hash(tmp_path):
    (tmp_path / "chain.S").write_text(CHAIN)
    setup = setup_of("a72").timed()
    code = setup.implementation(Catalog.load().find("sha3-256"))
    code = code.extended(sources=[tmp_path / "chain.S"], functions=["chain", "pqkit_shake256"])
    with setup.open(code) as session:
        for turns in (1, 5000):
            cost = session.call("chain", turns).cost
            assert cost.instructions == 2 + 8 * turns
            assert cost.cycles == pytest.approx(20 * turns, abs=10)
            assert cost.nanoseconds is None
        cost = session.call("pqkit_shake256", Out(300), 300, In(bytes(300)), 300).cost
        whole = session.device.estimator.in_one_piece(session.device.trace)
        assert cost.cycles == pytest.approx(whole, rel=0.02)


def test_a_folder_is_timed_and_profiled(pqkit, tmp_path):
    def record(command, path):
        options = ["--runs", 2, "--operation", "encaps", "--json", tmp_path / "out.json"]
        pqkit(command, FOLDER, *flags_of(path), "--opt", 2, *options).ok()
        return json.loads((tmp_path / "out.json").read_text())["results"][0]

    timed, profiled, counted = (
        record("bench", "a72"),
        record("profile", "a72"),
        record("bench", "sha3"),
    )
    assert (timed["timing"], timed["device"]) == ("estimated", "qemu")
    assert timed["compared_with"] == "its own host build"
    assert timed["instructions"] / 4 < timed["cycles"]["mean"] < timed["instructions"]
    assert 0.3 < timed["hash_share"] < 1
    assert profiled["cycles"] == pytest.approx(timed["cycles"]["mean"], abs=1)
    calls = {each["function"]: each["calls"] for each in profiled["functions"]}
    assert calls["mask"] == 1
    assert (counted["cycles"], counted["instructions"] > 0) == (None, True)


def test_either_form_of_qemus_listing_is_read():
    listed = b"  d503201f  nop\n0x004005c4:  d65f03c0  ret\n"
    dumped = b"  \nOBJD-T: 1f2003d5\nOBJD-T: c0035fd6\n"
    assert _words(listed) == _words(dumped) == (0xD503201F, 0xD65F03C0)


@pytest.mark.parametrize(("tool", "package"), [("qemu-", "qemu-user"), ("llvm-mca", "llvm-19")])
def test_a_missing_tool_is_named_with_its_package(pqkit, monkeypatch, tool, package):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if tool in name else which(name))
    estimate.llvm_tools.cache_clear()
    outcome = pqkit("profile", FOLDER, *flags_of("a72"), "--opt", 2)
    assert (outcome.code, f"apt install {package}" in outcome.err) == (2, True)
