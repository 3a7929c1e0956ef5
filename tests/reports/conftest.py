"""Result files made up for the tests, so that none needs a build."""

import itertools
import json

import pytest


@pytest.fixture
def record():
    """Makes a record that has only the fixed fields, and whatever is given."""

    def make(mean=500_000, **fields):
        spread = mean and {"min": mean - 7, "median": mean - 1, "mean": mean, "max": mean + 9}
        return {
            "scheme": "ml-kem-768",
            "variant": "speed",
            "operation": "encaps",
            "target": "stm32l4r5",
            "device": "sim",
            "compiler": "arm-none-eabi-gcc 12.2.1",
            "runs": 100,
            "timing": "modelled",
            "cycles": spread,
            "instructions": mean and 400_000,
            "ram": {"stack": 3000, "workspace": 200, "static": 40, "total": 3240},
            "flash": 13_000,
            "flash_all": 15_000,
            "hash_share": mean and 0.75,
        } | fields

    return make


@pytest.fixture
def saved(tmp_path):
    """Writes records to a new result file."""
    numbers = itertools.count(1)

    def save(*records, **fields):
        path = tmp_path / f"results-{next(numbers)}.json"
        path.write_text(json.dumps({"format": 1, "results": records} | fields, indent=2))
        return path

    return save


@pytest.fixture
def survey(record, saved):
    """Two KEMs and a signature, with all that the plots need. As text, their figures sort wrong."""
    schemes = {
        "kem-1024": (1_200_000, {"public_key": 1568, "ciphertext": 1568}, "standard"),
        "kem-512": (90_000, {"public_key": 800, "ciphertext": 768}, "broken"),
        "sig-44": (300_000, {"public_key": 1312, "signature": 2420}, "research"),
    }
    records = []
    for scheme, (cycles, sizes, standing) in schemes.items():
        operations = ("sign", "verify") if "signature" in sizes else ("encaps", "decaps")
        for step, operation in enumerate(("keygen", *operations)):
            fields = {"scheme": scheme, "operation": operation, "standing": standing}
            hotspots = [{"function": "ntt", "share": 0.125}]
            records.append(record(cycles + step, sizes=sizes, hotspots=hotspots, **fields))
    records[0]["flash"] = None
    return saved(*records)


@pytest.fixture
def awkward():
    """A name that is markup in every format."""
    return r"""[x]*a* _b_ |`c` <script>alert(1)</script> &amp; $\input{d}$ 5% #~^ "'--- é中 \\"""
