"""The common flags, resolved: how to build, and where to run."""

from dataclasses import dataclass
from typing import Self

from pqkit.build import Image, Platform, build_image, platform_for
from pqkit.catalog import (
    DEFAULT_TARGET,
    PORTABLE,
    CortexTarget,
    Implementation,
    ParameterSet,
    load_target,
)
from pqkit.device import DEFAULT_BUDGET, Device, Session, device_for, device_named
from pqkit.results import Conditions

DEFAULT_VARIANT = "speed"
HOST_TARGET = "host"


@dataclass(frozen=True)
class Setup:
    platform: Platform
    device: type[Device]
    variant: str
    budget: int

    @classmethod
    def resolve(
        cls,
        *,
        target: str | None = None,
        device: str | None = None,
        variant: str = DEFAULT_VARIANT,
        cc: str | None = None,
        opt: str | None = None,
        float_abi: str | None = None,
        jobs: int | None = None,
        budget: int = DEFAULT_BUDGET,
    ) -> Self:
        """Takes the values of the command line's flags. Target and device each imply the other."""
        if target is None:
            usual = device is None or device_named(device).runs(load_target(DEFAULT_TARGET))
            target = DEFAULT_TARGET if usual else HOST_TARGET
        loaded = load_target(target, float_abi)
        return cls(platform_for(loaded, cc, opt, jobs), device_for(loaded, device), variant, budget)

    def reference(self) -> Self:
        """The host's portable build, whose answers every other build must repeat."""
        return self.resolve(target=HOST_TARGET, variant=PORTABLE, jobs=self.platform.jobs)

    def implementation(self, subject: ParameterSet) -> Implementation:
        return subject.implementation(self.variant, self.platform.target.architecture)

    def build(self, subject: ParameterSet | Implementation) -> Image:
        if isinstance(subject, ParameterSet):
            subject = self.implementation(subject)
        image = build_image(subject, self.platform)
        self.device.build_support()
        return image

    def open(self, subject: ParameterSet | Implementation | Image) -> Session:
        """Builds if need be, and starts a device. Use the session in a `with` statement."""
        image = subject if isinstance(subject, Image) else self.build(subject)
        return Session(self.device(image, self.budget))

    def conditions(self, implementation: Implementation) -> Conditions:
        target = self.platform.target
        return Conditions(
            scheme=implementation.name,
            variant=implementation.variant,
            target=target.name,
            device=self.device.name,
            compiler=self.platform.toolchain.name,
            opt=self.platform.optimisation(implementation),
            float_abi=target.float_abi if isinstance(target, CortexTarget) else None,
        )
