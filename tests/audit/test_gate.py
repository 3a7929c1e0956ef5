"""Every scheme of the catalog, in every variant, passes the audit. docs/audit.md has the table of
what runs by default and what `make audit` adds."""

import itertools
from dataclasses import replace

import pytest

from pqkit.build.platforms import OPTIMISATION_LEVELS
from pqkit.catalog import PORTABLE
from pqkit.jobs.audit import Scope, audit, audit_code
from pqkit.jobs.audit.session import WatchedSession
from pqkit.jobs.setup import Setup

from . import aes
from .coverage import FIRST, LISTED, MINIATURES, SETS, cost, in_variants, on_the_host

LONG = pytest.mark.long
EVERY_FORM = Scope(twice=False, megacycles=50)
BASIC = Scope(every_form=False, twice=False, megacycles=35)
LONGER = Scope(every_form=False, twice=False, megacycles=150)

# They only pass their arguments on, to functions that are audited.
ADAPTERS = {"crypto_sign_keypair", "crypto_sign_signature", "crypto_sign_verify"}
HELPERS = {"wipe", "store", "steps"}
# `make audit` calls these too.
TOO_COSTLY = {"falcon": {"crypto_sign", "keygen_from_seed"}}


def assert_clean(done):
    lines = [f"{f.file}:{f.line}: {f.function}: {f.message} {f.operations}" for f in done.findings]
    assert done.result.passed, "\n".join([*lines, done.result.failure or ""])
    assert done.result.calls > 0
    assert done.result.replayed_instructions == done.result.instructions


@pytest.fixture
def called(monkeypatch):
    """The functions that audits call, alone or as the steps of a stream."""
    names = set()

    def spy_on(method):
        def spy(session, function, *arguments, **options):
            names.add(function)
            return method(session, function, *arguments, **options)

        monkeypatch.setattr(WatchedSession, method.__name__, spy)

    spy_on(WatchedSession.call)
    spy_on(WatchedSession.address)
    return names


def is_slow(subject, variant):
    if subject.scheme.name == "falcon":
        return variant != "speed"
    return subject.kind == "signature" and variant == PORTABLE


def every_form(subject):
    return replace(EVERY_FORM, megacycles=100) if subject.scheme.name == "falcon" else EVERY_FORM


@pytest.mark.parametrize(("subject", "variant"), in_variants(FIRST, lambda *c: not is_slow(*c)))
def test_every_function_of_a_scheme(subject, variant, called):
    setup = Setup.resolve(variant=variant)
    done = audit(subject, setup, scope=every_form(subject))
    assert_clean(done)
    missed = set(setup.implementation(subject).interface.functions) - called - ADAPTERS - HELPERS
    assert missed <= TOO_COSTLY.get(subject.scheme.name, set())


def gets_the_basics(subject, variant):
    if subject in FIRST:
        return is_slow(subject, variant)
    return cost(subject) <= {"speed": 27, "small": 5}.get(variant, 0)


@pytest.mark.parametrize(("subject", "variant"), in_variants(SETS, gets_the_basics))
def test_basic_operations(subject, variant):
    assert_clean(audit(subject, Setup.resolve(variant=variant), scope=BASIC))


@pytest.mark.parametrize("subject", FIRST, ids=lambda each: each.name)
def test_clang_without_an_fpu(subject):
    assert_clean(audit(subject, Setup.resolve(cc="clang", float_abi="soft"), scope=BASIC))


def has_files_for_a_core(subject):
    return any(backend.cores for backend in subject.scheme.backends.values())


@pytest.mark.parametrize(
    "subject",
    [pytest.param(s, id=s.name, marks=() if has_files_for_a_core(s) else LONG) for s in FIRST],
)
def test_cortex_m7(subject):
    assert_clean(audit(subject, Setup.resolve(target="stm32f767"), scope=BASIC))


@LONG
def test_native_doubles_are_reported():
    (falcon,) = (each for each in FIRST if each.scheme.name == "falcon")
    done = audit(falcon, Setup.resolve(target="stm32f767", variant="fpu"), scope=BASIC)
    assert ({each.kind for each in done.findings}, done.result.failure) == ({"variable-time"}, None)


@LONG
@pytest.mark.parametrize("opt", OPTIMISATION_LEVELS)
@pytest.mark.parametrize(("subject", "variant"), in_variants(FIRST))
def test_every_build(subject, variant, opt, arm_cc):
    setup = Setup.resolve(variant=variant, cc=arm_cc, opt=opt)
    assert_clean(audit(subject, setup, scope=every_form(subject)))


def is_not_first(subject, _):
    """The miniatures stand for SLH-DSA."""
    return subject not in FIRST and (subject in MINIATURES or subject.scheme.name != "slh-dsa")


@LONG
@pytest.mark.parametrize("opt", OPTIMISATION_LEVELS)
@pytest.mark.parametrize(("subject", "variant"), in_variants(SETS, is_not_first))
def test_other_sets_in_every_build(subject, variant, opt, arm_cc):
    assert_clean(audit(subject, Setup.resolve(variant=variant, cc=arm_cc, opt=opt), scope=LONGER))


@LONG
@pytest.mark.parametrize("subject", LISTED, ids=lambda each: each.name)
def test_as_when_named(subject):
    assert_clean(audit(subject, Setup.resolve(), scope=Scope(megacycles=1000)))


@pytest.mark.parametrize("variant", ["speed", "small", PORTABLE])
@pytest.mark.parametrize("opt", [None, *(pytest.param(o, marks=LONG) for o in OPTIMISATION_LEVELS)])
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
@pytest.mark.parametrize(("subject", "variant"), on_the_host(FIRST))
def test_under_valgrind(subject, variant, cc, opt):
    setup = Setup.resolve(target="host", variant=variant, cc=cc, opt=opt)
    assert_clean(audit(subject, setup, scope=EVERY_FORM if cc or subject.kind == "kem" else BASIC))


@pytest.mark.valgrind
@pytest.mark.parametrize(("cc", "opt"), HOST_BUILDS)
def test_aes_under_valgrind(cc, opt):
    setup = Setup.resolve(target="host", variant=PORTABLE, cc=cc, opt=opt)
    assert_clean(audit_code(aes.code_for(setup), setup, aes.play, scope=BASIC))
