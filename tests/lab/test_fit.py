"""`pqkit fit`, on results whose figures are made up to sit on each boundary."""

import json

import pytest

from pqkit import api
from pqkit.results import BenchResult, Ram, Spread
from pqkit.sizes import parse_size


def record(scheme, operation, cycles, ram, flash, *, variant="speed", level=3, **more):
    kind = "kem" if "kem" in scheme or "saber" in scheme else "signature"
    fields = {"standing": "standard", "message_size": None if kind == "kem" else 59, **more}
    return BenchResult(
        *(scheme, variant, "stm32l4r5", "sim", "gcc 12", "2", "hard", operation, 1, "modelled"),
        *(Spread(*[cycles] * 4), None, None, Ram(ram, 0, 0, ram), flash, 2 * flash, None),
        kind=kind,
        level=level,
        **fields,
    )


def three(scheme, *figures, **more):
    last = ("encaps", "decaps") if "kem" in scheme or "saber" in scheme else ("sign", "verify")
    return [record(scheme, operation, *figures, **more) for operation in ("keygen", *last)]


RESULTS = [
    *three("ml-dsa-65", 2_000_000, 8193, 15_000),
    *three("ml-dsa-65", 3_000_000, 2048, 9000, variant="small"),
    record("ml-dsa-65", "verify", 3_100_000, 2048, 9000, variant="small", message_size=1059),
    *three("falcon-512", 200_000, 8192, 16_384, level=1),
    record("slh-dsa-sha2-192s", "verify", 9_000_000, 1000, 40_000),
    *three("ml-kem-768", 500_000, 3000, 5000),
    *three("ml-kem-768", 100, 100, 100, variant="masked"),
    *three("saber", 100, 100, 100, standing="research"),
]


@pytest.fixture
def fit(pqkit, tmp_path):
    api.write_results(tmp_path / "results.json", RESULTS)

    def run(flags):
        files = ("--results", tmp_path / "results.json", "--json", tmp_path / "fit.json")
        shown = pqkit("fit", *flags.split(), *files).ok()
        found = json.loads((tmp_path / "fit.json").read_text())
        return found["fits"], found["near_misses"], shown

    return run


def builds(records):
    return list(dict.fromkeys(f"{each['scheme']} {each['variant']}" for each in records))


def test_a_budget_may_be_met_exactly_and_a_near_miss_says_by_how_much(fit):
    fits, misses, shown = fit("--flash 16K --ram 8K --operation verify")
    assert builds(fits) == ["falcon-512 speed", "ml-dsa-65 small"]
    assert [(each["scheme"], each["over"]) for each in misses] == [("ml-dsa-65", {"ram": 1})]
    assert "1 bytes of RAM" in shown
    assert "no flash wait states" in shown


def test_level_and_time(fit):
    assert builds(fit("--ram 8K --operation verify --level 2 --flash 1M")[0]) == [
        "ml-dsa-65 small",
        "slh-dsa-sha2-192s speed",
    ]
    fits, misses, _ = fit("--operation verify --mhz 100 --ms 20")
    assert [each["ms"] for each in fits] == [2, 20]
    assert [each["over"] for each in misses] == [{"ms": 10}]


def test_all_operations_share_their_flash(fit):
    fits, misses, shown = fit("--flash 10000")
    assert [each["operation"] for each in fits] == ["keygen", "encaps", "decaps"]
    assert (builds(fits), fits[0]["flash_needed"], misses) == (["ml-kem-768 speed"], 10_000, [])
    assert "for lack of a figure: slh-dsa-sha2-192s" in shown


def test_research_and_other_variants_only_when_asked(fit):
    fits, misses, shown = fit("--flash 200")
    assert (fits, len(builds(misses))) == ([], 3)
    assert "Nothing fits" in shown and "saber" not in shown
    assert builds(fit("saber --flash 200")[0]) == ["saber speed"]
    assert builds(fit("--variant masked --flash 200")[0]) == ["ml-kem-768 masked"]


def test_a_long_message_is_estimated_from_two_lengths(fit):
    (found,), _, shown = fit("--operation sign --message-size 400K")
    assert found["cycles"]["mean"] == 3_000_000 + 100 * (400 * 1024 - 59)
    assert (found["timing"], found["message_size"]) == ("estimated", 400 * 1024)
    assert "for lack of a figure: falcon-512" in shown


@pytest.mark.parametrize(
    "text", ["16384", "16K", "16 kB", "16KiB", "0x4000", "16,384", "0.015625M"]
)
def test_sizes_as_people_write_them(text):
    assert parse_size(text, "--flash") == 16_384


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--flash lots", "--flash takes a size"),
        ("--ram 1,5K", "--ram takes a size"),
        ("--ram 0", "at least 1"),
        ("--ms 5", "--ms needs --mhz"),
        ("--mhz 64000000", "in megahertz"),
        ("--json -", "takes a file"),
        ("--mhz nan", "--mhz must be"),
        ("--operation verfy", "Did you mean 'verify'"),
        ("xmss", "no figure for xmss"),
    ],
)
def test_wrong_usage_is_explained(pqkit, tmp_path, flags, message):
    api.write_results(tmp_path / "results.json", RESULTS)
    outcome = pqkit("fit", *flags.split(), "--results", tmp_path / "results.json")
    assert (outcome.code, message in outcome.err) == (2, True), outcome.err
