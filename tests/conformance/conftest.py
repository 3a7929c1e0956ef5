"""The builds that must all give the same bytes."""

import pytest

from pqkit.jobs.setup import Setup

VARIANTS = ("speed", "small", "portable")


def _builds():
    """The usual run takes each variant with each compiler on the simulator, and both float ABIs.
    On the host it takes each compiler once."""
    for cc in ("gcc", "clang"):
        needs = [pytest.mark.arm_gcc] if cc == "gcc" else []
        for variant in VARIANTS:
            # Where GCC is missing, the host's default compiler is the bundled Clang anyway.
            host = {"target": "host", "variant": variant, "cc": None if cc == "gcc" else cc}
            marks = [] if variant == "portable" else [pytest.mark.long]
            yield pytest.param(host, id=f"host-{variant}-{host['cc'] or 'default'}", marks=marks)
            for abi in ("hard", "soft"):
                flags = {"variant": variant, "cc": cc, "float_abi": abi}
                is_usual = variant == "speed" or (cc == "gcc") == (abi == "hard")
                marks = needs if is_usual else [*needs, pytest.mark.long]
                yield pytest.param(flags, id=f"sim-{variant}-{cc}-{abi}", marks=marks)


@pytest.fixture(params=list(_builds()))
def build(request: pytest.FixtureRequest) -> Setup:
    return Setup.resolve(**request.param)


@pytest.fixture(
    params=[
        pytest.param(
            {"variant": variant, "cc": cc, "float_abi": abi},
            id=f"{variant}-{cc}-{abi}",
            marks=[pytest.mark.arm_gcc] if cc == "gcc" else [],
        )
        for variant in VARIANTS
        for cc, abi in (("gcc", "hard"), ("clang", "soft"))
    ]
)
def sim_build(request: pytest.FixtureRequest) -> Setup:
    """Half of the simulator's builds, for schemes that take longer to compile and to run."""
    return Setup.resolve(**request.param)
