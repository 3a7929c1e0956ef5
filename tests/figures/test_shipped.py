"""`pqkit fit` on the results that the package carries."""

import json

import pytest
from tools.figures.plans import LONG_MESSAGE

from pqkit import api
from pqkit.catalog import DEFAULT_MESSAGE_SIZE, DEFAULT_TARGET, Catalog
from pqkit.jobs.fit import SHIPPED_TARGETS, shipped_results
from pqkit.jobs.runs import COSTLY_MEGACYCLES
from pqkit.jobs.workloads import BASIC_OPERATIONS


@pytest.mark.parametrize(
    ("target", "megacycles"),
    [
        (DEFAULT_TARGET, 100),
        *(pytest.param(t, COSTLY_MEGACYCLES, marks=pytest.mark.long) for t in SHIPPED_TARGETS),
    ],
)
def test_every_listed_set_has_its_figures(target, megacycles):
    variants = {"speed", "small", "masked", *["fpu"] * (target == "stm32f767")}
    wanted = set()
    for subject in Catalog.load().sets:
        size = DEFAULT_MESSAGE_SIZE if subject.kind == "signature" else None
        for variant in variants & {*subject.scheme.variants}:
            for name in {*BASIC_OPERATIONS} & {*subject.scheme.operations}:
                if name == "verify":
                    wanted.add((subject.name, variant, name, LONG_MESSAGE))
                if name == "verify" or subject.megacycles(name) < megacycles:
                    wanted.add((subject.name, variant, name, size))
    results = shipped_results(target)
    assert {each.target for each in results} == {target}
    assert wanted - {(r.scheme, r.variant, r.operation, r.message_size) for r in results} == set()


def test_a_bootloader_finds_its_verifiers(pqkit, tmp_path):
    flags = "--flash 16K --ram 8K --operation verify --level 3 --mhz 64 --ms 100"
    shown = pqkit("fit", *flags.split(), "--json", tmp_path / "fit.json").ok()
    found = json.loads((tmp_path / "fit.json").read_text())
    assert {"falcon-1024", "ml-dsa-65"} <= {each["scheme"] for each in found["fits"]}
    for each in found["fits"]:
        assert each["flash"] <= 16 << 10 and each["ram"]["total"] <= 8 << 10
        assert each["level"] >= 3 and each["cycles"]["mean"] <= 6_400_000
    times = [each["ms"] for each in found["fits"]]
    assert times == sorted(times)
    assert found["near_misses"] and all(each["over"] for each in found["near_misses"])
    assert "no flash wait states" in shown


def test_research_and_broken_schemes_only_when_named():
    assert {each.standing for each in api.fit().fits}.isdisjoint({"research", "broken"})
    assert {each.standing for each in api.fit("research").fits} == {"research", "broken"}


@pytest.mark.arm_gcc
@pytest.mark.parametrize(
    ("name", "operation"),
    [
        ("ml-dsa-65", "verify"),
        pytest.param("lms-sha256-m32-h10-w4", "sign", marks=pytest.mark.long),
        pytest.param("slh-dsa-sha2-128f", "sign", marks=pytest.mark.long),
    ],
)
def test_the_estimate_for_a_long_message_is_near_its_benchmark(name, operation):
    flags = {"operations": [operation], "message_size": 400 << 10}
    (estimated,) = api.fit(name, variants=["speed"], **flags).fits
    # A stateful signature's cost follows its index, so both means must be over the same ones.
    runs = estimated.runs if operation == "sign" else 1
    (timed,) = api.bench(name, runs=runs, cc="gcc", **flags)
    tolerance = 0.04 if timed.compiler == estimated.compiler else 0.15
    assert estimated.cycles.mean == pytest.approx(timed.cycles.mean, rel=tolerance)
