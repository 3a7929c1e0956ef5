"""`pqkit.api` gives the records that the commands write."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from tests.leak.support import TOY

from pqkit import api


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("bench ml-kem-512 --runs 2", lambda: api.bench("ml-kem-512", runs=2)),
        ("test ml-kem-512 --only round-trip", lambda: api.test("ML_KEM_512", only="round-trip")),
        (
            "profile ml-kem-512 --runs 1 --operation keygen",
            lambda: api.profile("ml-kem-512", runs=1, operations=["keygen"]),
        ),
        (
            "audit ml-kem-512 --quick",
            lambda: [a.result for a in api.audit("ml-kem-512", quick=True)],
        ),
        (f"leak {TOY} --traces 100", lambda: [api.leak(TOY, traces=100).result]),
        ("list falcon", lambda: api.schemes("falcon")),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) else "",
)
def test_same_records(pqkit, tmp_path, command, call):
    pqkit(*command.split(), "--json", tmp_path / "out.json")
    written = json.loads((tmp_path / "out.json").read_text())
    returned = json.loads(json.dumps([asdict(each) for each in call()]))
    assert returned == written.get("results", written.get("schemes"))


def test_vectors_are_written_and_replayed(tmp_path):
    path = tmp_path / "kat.rsp"
    path.write_text(api.vectors("ml-kem-512", count=2))
    outcome = api.check_vectors("ml-kem", path)
    assert (outcome.passed, outcome.cases, outcome.failures) == (True, 2, [])


def test_results_are_stored_reported_and_compared(tmp_path):
    (old,) = api.bench("ml-kem-512", operations="keygen", runs=1)
    api.write_results(tmp_path / "old.json", [old])
    assert api.read_results(tmp_path / "old.json") == [old]
    assert f"{old.cycles.mean:,}" in api.report([old])
    larger = replace(old, flash=old.flash + 50)
    assert [each.figure for each in api.compare([old], [larger]).regressions] == ["flash"]
    verdicts = [api.compare([old], new, threshold=1).passed for new in ([larger], [])]
    assert verdicts == [True, False]


def test_a_broken_scheme_is_marked_and_built_only_when_allowed(pqkit, tmp_path):
    with pytest.raises(api.UsageError, match="--allow-broken"):
        api.build("sikep434", output=tmp_path)
    assert pqkit("build", "ml-kem-512", "sike", "-o", tmp_path).code == 2
    assert not list(tmp_path.iterdir())
    (result,) = api.bench("ml-kem-512", operations="keygen", runs=1)
    broken = replace(result, standing="broken")
    assert all("ml-kem-512 (broken)" in api.report([broken], format=f) for f in ("md", "latex"))


def test_key_files(pqkit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("file").write_text("firmware")
    for scheme in ("ml-dsa-44", "ml-kem-512"):
        api.keygen(scheme, scheme)
        api.pubkey(scheme, f"{scheme}.pub")
    api.sign("ml-dsa-44", "file", "sig", context=b"boot")
    pqkit("verify", "ml-dsa-44.pub", "file", "sig", "--context", "boot").ok()
    with pytest.raises(api.CheckError, match="invalid"):
        api.verify("ml-dsa-44.pub", "file", "sig")
    api.encaps("ml-kem-512.pub", "ct", secret="sent")
    api.decaps("ml-kem-512", "ct", secret="received")
    assert Path("sent").read_bytes() == Path("received").read_bytes()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: api.bench("ml-kem-767"), "Did you mean 'ml-kem-768'"),
        (lambda: api.bench("ml-kem-512", runs=0), "at least 1"),
        (lambda: api.test("ml-dsa-44", message_size=-1), "from 0 to"),
        (lambda: api.vectors("ml-kem"), "is a family"),
        (lambda: api.report([]), "no results"),
    ],
)
def test_mistakes_raise(call, message):
    with pytest.raises(api.UsageError, match=message):
        call()
