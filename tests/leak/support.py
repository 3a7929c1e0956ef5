import json
from pathlib import Path

TOY = Path(__file__).with_name("toy")
SHARED_WORD = ("-a", "out:8", "-a", "secret:4,shares=xor,fixed=00")


def leak(pqkit, tmp_path, *arguments):
    """The outcome of the command, its one result, and its leaks."""
    path = tmp_path / "leak.json"
    outcome = pqkit("leak", *arguments, "--json", path)
    assert outcome.code in (0, 1), outcome.err
    found = json.loads(path.read_text())
    (result,) = found["results"]
    assert outcome.code == int(not result["passed"])
    return outcome, result, found["leaks"]


def marked_line(gadget):
    lines = (TOY / "gadgets.S").read_text().splitlines()
    return 1 + next(n for n, line in enumerate(lines) if line.endswith(f"@ {gadget}"))
