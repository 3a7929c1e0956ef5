"""The HTML report and the flame graph, as files and in a real browser."""

import os
import re
import shutil
from xml.etree import ElementTree

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from pqkit.reports.flame import flame_graph
from pqkit.results import FunctionCost, ProfileResult, StackCost

SVG = "{http://www.w3.org/2000/svg}"

_QUIET_CHROMIUM = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--window-size=1300,900"),
)


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    # Chromium will not start as root with its sandbox on.
    for flag in (*_QUIET_CHROMIUM, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        driver.set_page_load_timeout(60)
        yield driver


@pytest.fixture
def page(pqkit, tmp_path):
    def write(*files):
        pqkit("report", *files, "-o", tmp_path / "report.html").ok()
        return tmp_path / "report.html"

    return write


def tooltips(path):
    return re.findall(r'class="mark">\s*<title>(.*?)</title>', path.read_text())


def profile_of(stacks, scheme="kem"):
    return ProfileResult(
        *(scheme, "speed", "stm32l4r5", "sim", "clang 22.1.8", "2", "hard", "encaps", 1),
        timing="modelled",
        cycles=sum(stacks.values()),
        stalls=100,
        functions=(FunctionCost("keccak", 1, 0, 0, 0, hashing=True),),
        lines=(),
        stacks=tuple(StackCost(tuple(path.split(";")), spent) for path, spent in stacks.items()),
    )


STACKS = {"top": 100, "top;ntt": 150, "top;ntt;reduce": 50, "top;keccak": 700}


def test_page_is_the_same_every_time_and_refers_only_to_itself(page, survey):
    text = page(survey).read_text()
    assert text == page(survey).read_text()
    assert "http" not in text
    ids = re.findall(r' id="([^"]+)"', text)
    assert len(ids) == len(set(ids))
    references = re.findall(r'(?:href="|src="|url\()([^")]+)', text)
    assert set(references) <= {"data:,", *(f"#{each}" for each in ids)}


def test_plots_show_the_figures_of_the_records(page, survey):
    shown = tooltips(page(survey))
    assert shown[:4] == [
        "kem-1024: 3,600,003 cycles, 3,136 bytes",
        "kem-512 (broken): 270,003 cycles, 1,568 bytes",
        "sig-44: 300,001 cycles, 3,732 bytes",
        "sig-44: 300,002 cycles, 3,732 bytes",
    ]
    assert shown[4:7] == ["stack: 3,000 bytes", "workspace: 200 bytes", "static: 40 bytes"]
    assert shown[-3:] == ["hashing: 75.0%", "ntt: 12.5%", "the rest: 12.5%"]


def test_build_that_lacks_an_operation_is_not_plotted_as_faster(page, record, saved, survey):
    partial = record(scheme="half", sizes={"public_key": 1, "ciphertext": 1})
    path = page(survey, saved(partial))
    assert not any(tooltip.startswith("half") for tooltip in tooltips(path))
    assert "Left out for lack of an operation: 1 build." in path.read_text()


def test_plot_that_cannot_be_drawn_says_why(page, record, saved):
    assert "no record has the sizes of its keys" in page(saved(record())).read_text()
    assert "no record has cycles" in page(saved(record(None))).read_text()


def test_frames_are_as_wide_as_their_cycles_and_lie_on_their_callers(awkward):
    root = ElementTree.fromstring(flame_graph([profile_of(STACKS, scheme=f"{awkward}\x01")]))
    frames = {each.findtext(f"{SVG}text"): each for each in root.findall(".//*[@class='frame']")}
    base = int(frames["top"].get("y"))
    places = {
        name: (float(each.get("x")[:-1]), float(each.get("width")[:-1]), base - int(each.get("y")))
        for name, each in frames.items()
    }
    assert places == {
        "top": (0, 100, 0),
        "keccak": (0, 70, 19),
        "ntt": (70, 20, 19),
        "reduce": (70, 5, 38),
    }
    assert frames["ntt"].findtext(f"{SVG}title") == "ntt: 200 cycles (20.0%), 150 of them its own"
    assert awkward in "".join(root.itertext())
    assert "modelled; mean of 1 run. 900 execute and 100 stall" in "".join(root.itertext())


def test_deep_recursion_makes_a_graph_of_bounded_height():
    graph = flame_graph([profile_of({";".join(["recurse"] * 3000): 1000})])
    assert graph.count('class="frame"') == 200


@pytest.mark.browser
def test_click_on_a_heading_sorts_its_table(browser, page, survey):
    browser.get(page(survey).as_uri())
    table = browser.find_element(By.TAG_NAME, "table")
    headings = table.find_elements(By.TAG_NAME, "th")
    headers = [heading.text for heading in headings]

    def click(header):
        headings[headers.index(header)].click()
        text = table.find_element(By.TAG_NAME, "tbody").text.replace(" (broken)", "")
        rows = [row.split() for row in text.splitlines()]
        return [dict(zip(headers, row, strict=True)) for row in rows]

    rising = click("mean cycles")
    assert [row["mean cycles"] for row in rising[::3]] == ["90,000", "300,000", "1,200,000"]
    assert [row["scheme"] for row in rising[::3]] == ["kem-512", "sig-44", "kem-1024"]
    assert click("mean cycles") == rising[::-1]
    assert headings[headers.index("mean cycles")].get_attribute("aria-sort") == "descending"
    assert [row["scheme"] for row in click("scheme")[::3]] == ["kem-512", "kem-1024", "sig-44"]
    assert click("flash")[-1]["flash"] == click("flash")[-1]["flash"] == "-"
    assert browser.get_log("browser") == []


@pytest.mark.browser
def test_browser_draws_the_plots_and_runs_no_name(browser, page, survey, awkward):
    escaped = awkward.replace("\\", "\\\\").replace('"', '\\"')
    text = survey.read_text().replace("kem-512", escaped).replace('"ntt"', f'"{escaped}"')
    survey.write_text(text)
    browser.get(page(survey).as_uri())
    assert len(browser.find_elements(By.TAG_NAME, "script")) == 1
    assert awkward in browser.find_element(By.TAG_NAME, "table").text

    kems, _signing, _verification, ram, _shares = browser.find_elements(By.TAG_NAME, "svg")
    large, small = (mark.rect for mark in kems.find_elements(By.CLASS_NAME, "mark"))
    assert small["x"] < large["x"]
    assert small["y"] > large["y"]
    stack, workspace, *_ = (mark.rect for mark in ram.find_elements(By.CLASS_NAME, "mark"))
    assert stack["width"] / workspace["width"] == pytest.approx(3000 / 200, rel=0.1)
    assert awkward in ram.get_attribute("textContent")
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []


@pytest.mark.browser
def test_click_on_a_frame_zooms(browser, tmp_path):
    (tmp_path / "flame.svg").write_text(flame_graph([profile_of(STACKS)]))
    browser.get((tmp_path / "flame.svg").as_uri())
    frames = browser.find_elements(By.CSS_SELECTOR, ".frame")
    boxes = browser.find_elements(By.CSS_SELECTOR, ".frame rect")

    def widths():
        return [round(float(frame.get_dom_attribute("width")[:-1])) for frame in frames]

    boxes[2].click()
    assert widths() == [100, 0, 100, 25]
    boxes[0].click()
    assert widths() == [100, 70, 20, 5]
