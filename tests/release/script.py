"""A user's script, written against the first release. Never edit it to suit a change."""

import json
import subprocess
import sys
from pathlib import Path

from pqkit import api


def pqkit(*arguments):
    return subprocess.run([sys.executable, "-m", "pqkit", *arguments], timeout=600).returncode


assert pqkit("bench", "ml-kem-512", "--operation", "keygen", "--runs", "1", "--json", "a.json") == 0
document = json.loads(Path("a.json").read_text())
(record,) = document["results"]
assert (document["format"], record["scheme"], record["timing"]) == (1, "ml-kem-512", "modelled")
assert 0 < record["cycles"]["min"] <= record["cycles"]["mean"] <= record["cycles"]["max"]
assert record["ram"]["total"] == sum(record["ram"][n] for n in ("stack", "workspace", "static"))
assert pqkit("bench", "no-such-scheme") == 2
record["flash"] += 1
Path("b.json").write_text(json.dumps(document))
assert (pqkit("compare", "a.json", "b.json"), pqkit("compare", "b.json", "a.json")) == (1, 0)

results = api.bench("ml-kem-512", operations=["keygen"], runs=1)
assert api.compare(api.read_results("a.json"), results).passed
assert [each.figure for each in api.compare(results, api.read_results("b.json")).regressions] == [
    "flash"
]
assert results[0].cycles.median == record["cycles"]["median"]
assert "ml-kem-512" in api.report(results, format="csv")
assert all(each.passed for each in api.test("ml-kem-512", only=["round-trip"]))
