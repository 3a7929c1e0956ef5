"""Reports of hardware cores."""

import csv
import io
import re

import pytest

AREA = {"lut": 9100, "ff": 5200, "dsp": 8, "bram": 9.5}


@pytest.fixture
def core(record):
    def make(mean=4000, **fields):
        usual = {"variant": "rtl", "target": "fpga", "device": "verilator", "compiler": "yosys"}
        return record(mean, **usual | {"area": AREA, "mhz": 80} | fields)

    return make


def marks(pqkit, *files):
    page = pqkit("report", *files, "--format", "html").ok()
    return re.findall(r'class="mark">\s*<title>(.*?)</title>', page), page


def test_tables_have_area_and_latency_in_place_of_memory(pqkit, core, saved):
    path = saved(core())
    text = pqkit("report", path).ok()
    assert re.search(r"9,100 \| +5,200 \| +8 \| +9.5 \| +80.0 \| +50.0 \|", text)
    assert "flash" not in text
    assert "not like for like" in text
    assert "ECP5" in text
    assert "ECP5" not in pqkit("report", saved(core(mhz=None))).ok()
    assert "50.0" in pqkit("report", path, "--format", "latex").ok()
    (row,) = csv.DictReader(io.StringIO(pqkit("report", path, "--format", "csv").ok()))
    assert (row["area_lut"], row["area_bram"], row["mhz"]) == ("9100", "9.5", "80.0")


def test_page_plots_latency_against_area(pqkit, core, record, saved):
    timed = saved(core(), core(3000, scheme="falcon-1024", operation="verify", mhz=75))
    found, page = marks(pqkit, timed)
    assert found == [
        "ml-kem-768 encaps: 50.0 µs, 9,100 LUT, 8 DSP",
        "falcon-1024 verify: 40.0 µs, 9,100 LUT, 8 DSP",
    ]
    assert "Not drawn" not in page

    others = saved(
        core(operation="keygen", mhz=None), core(operation="decaps", area=None), record()
    )
    found, page = marks(pqkit, timed, others)
    assert "falcon-1024 verify: 3,000 cycles, 9,100 LUT, 8 DSP" in found
    assert "Left out for lack of a figure: 1 result" in page
    assert sum("falcon" in mark for mark in found) == 1


@pytest.mark.parametrize(
    ("change", "code"),
    [({"mhz": 79}, 1), ({"mhz": 81}, 0), ({"area": AREA | {"bram": 10}}, 1), ({"mhz": 0}, 2)],
)
def test_compare_judges_area_and_clock_rate(pqkit, core, saved, change, code):
    assert pqkit("compare", saved(core()), saved(core(**change))).code == code
