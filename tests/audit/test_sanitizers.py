"""The host's builds under AddressSanitizer and UBSan: the calls of the audit, and with --long the
checks of `pqkit test`."""

import shutil

import pytest
from tests.fuzz.run import SANITIZED, sanitized

from pqkit.device import DEFAULT_BUDGET, InOut, NativeDevice
from pqkit.errors import DeviceError
from pqkit.jobs.audit import AllowFile, Scope
from pqkit.jobs.audit.scenarios import scenario_for
from pqkit.jobs.audit.session import WatchedSession, WatchingDevice

from . import aes
from .coverage import FIRST, LISTED, cheapest, on_the_host

pytestmark = pytest.mark.libfuzzer

MISTAKES = """\
#include <string.h>
void overlap(char *bytes, size_t n) { memcpy(bytes, bytes + 1, n); }
void overrun(char *bytes, size_t n) { char own[8]; memcpy(own, bytes, n); *bytes = own[n - 9]; }
void overflow(char *bytes, size_t n) { *bytes = (char)(0x7FFFFFFF + (int)n); }
"""


class SanitizedHost(WatchingDevice, NativeDevice):
    """The program watches itself."""

    def accept(self, allowed):
        pass


def play(code, setup, scenario, scope):
    device = SanitizedHost(setup.build(code), 10 * DEFAULT_BUDGET)
    with WatchedSession(device, AllowFile(), scope) as session:
        scenario(session, (1, 3, 2, 1, 3, 2, 1, 3))
        assert session.calls > 0


@pytest.mark.parametrize(("subject", "variant"), on_the_host(FIRST))
def test_the_calls_of_the_audit(subject, variant):
    setup = sanitized(variant)
    scope = Scope(megacycles=10).of(subject, on_host=True)
    play(setup.implementation(subject), setup, scenario_for(subject), scope)


def test_aes():
    play(aes.code_for(sanitized()), sanitized(), aes.play, Scope())


@pytest.mark.long
@pytest.mark.parametrize(("subject", "variant"), on_the_host(cheapest(LISTED)))
def test_the_checks_of_pqkit_test(pqkit, subject, variant):
    build = ["--target", SANITIZED, "--variant", variant, "--cc", shutil.which("clang"), "--opt", 1]
    pqkit("test", subject.name, *build).ok()


@pytest.mark.parametrize(
    ("function", "report"),
    [
        ("overlap", "memcpy-param-overlap"),
        ("overrun", "stack-buffer-overflow"),
        ("overflow", "signed integer overflow"),
    ],
)
def test_a_planted_mistake_is_caught(tmp_path, function, report):
    (tmp_path / "mistakes.c").write_text(MISTAKES)
    code = aes.code_for(sanitized()).extended(
        sources=[tmp_path / "mistakes.c"], functions=[function]
    )
    with sanitized().open(code) as session, pytest.raises(DeviceError, match=report):
        session.call(function, InOut(bytes(16)), 9)
