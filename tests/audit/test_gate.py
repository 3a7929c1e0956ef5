"""Every scheme of the catalog, in every variant, passes the audit. docs/audit.md has the table of
what runs by default and what `make audit` adds."""

import itertools
import math

import pytest

from pqkit.build.platforms import OPTIMISATION_LEVELS
from pqkit.catalog import PORTABLE, Catalog
from pqkit.jobs.audit import Scope, audit, audit_code
from pqkit.jobs.setup import Setup
from pqkit.paths import library_root

from . import aes

LONG = pytest.mark.long
THOROUGH = Scope(costly_calls=0)
QUICK = Scope(is_quick=True, costly_calls=0)

SETS = [
    each
    for each in Catalog.load().sets
    if not each.components[0].folder.is_relative_to(library_root() / "research")
]


def cost(subject):
    return math.fsum(map(subject.megacycles, subject.scheme.operations))


def first_sets():
    """The cheapest set of each scheme. The others share its code, but for hashes, where one set
    for each size of block will do."""
    chosen = {}
    for each in sorted(SETS, key=cost):
        chosen.setdefault((each.scheme.name, each.sizes.get("block")), each)
    return list(chosen.values())


FIRST = first_sets()


def in_each_variant(sets):
    return [
        pytest.param(each, variant, id=f"{each.name}-{variant}")
        for each in sets
        for variant in each.scheme.variants
    ]


def assert_clean(done):
    lines = [f"{f.file}:{f.line}: {f.function}: {f.message} {f.operations}" for f in done.findings]
    assert done.result.passed, "\n".join([*lines, done.result.failure or ""])
    assert done.result.calls > 0
    assert done.result.replayed_instructions == done.result.instructions


@pytest.mark.parametrize(("subject", "variant"), in_each_variant(SETS))
def test_every_set(subject, variant):
    scope = THOROUGH if subject in FIRST else QUICK
    assert_clean(audit(subject, Setup.resolve(variant=variant), scope=scope))


@pytest.mark.parametrize(("subject", "variant"), in_each_variant(FIRST))
def test_clang_without_an_fpu(subject, variant):
    setup = Setup.resolve(variant=variant, cc="clang", float_abi="soft")
    assert_clean(audit(subject, setup, scope=QUICK))


@LONG
@pytest.mark.parametrize("opt", OPTIMISATION_LEVELS)
@pytest.mark.parametrize(("subject", "variant"), in_each_variant(SETS))
def test_every_build(subject, variant, opt, arm_cc):
    scope = THOROUGH if subject in FIRST else QUICK
    assert_clean(audit(subject, Setup.resolve(variant=variant, cc=arm_cc, opt=opt), scope=scope))


@pytest.mark.parametrize("variant", ["speed", "small", PORTABLE])
@pytest.mark.parametrize(
    "opt", [None, *(pytest.param(each, marks=LONG) for each in OPTIMISATION_LEVELS)]
)
def test_aes(variant, opt, arm_cc):
    setup = Setup.resolve(variant=variant, cc=arm_cc, opt=opt)
    assert_clean(audit_code(aes.code_for(setup), setup, aes.play))


HOST_BUILDS = [
    pytest.param(None, None, id="usual"),
    *(
        pytest.param(cc, opt, marks=LONG)
        for cc, opt in itertools.product(["gcc", "clang"], OPTIMISATION_LEVELS)
    ),
]


@pytest.mark.valgrind
@pytest.mark.parametrize(("cc", "opt"), HOST_BUILDS)
@pytest.mark.parametrize("subject", FIRST, ids=lambda each: each.name)
def test_under_valgrind(subject, cc, opt):
    setup = Setup.resolve(target="host", variant=PORTABLE, cc=cc, opt=opt)
    assert_clean(audit(subject, setup, scope=QUICK if subject.kind == "hash" else THOROUGH))


@pytest.mark.valgrind
@pytest.mark.parametrize(("cc", "opt"), HOST_BUILDS)
def test_aes_under_valgrind(cc, opt):
    setup = Setup.resolve(target="host", variant=PORTABLE, cc=cc, opt=opt)
    assert_clean(audit_code(aes.code_for(setup), setup, aes.play, scope=QUICK))
