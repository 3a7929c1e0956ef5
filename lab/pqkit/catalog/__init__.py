"""What can be built, and for what: schemes, implementations and targets."""

from pqkit.catalog.implementation import Implementation, Interface
from pqkit.catalog.manifest import PORTABLE
from pqkit.catalog.schemes import Catalog, ParameterSet
from pqkit.catalog.targets import (
    DEFAULT_TARGET,
    CortexTarget,
    HostTarget,
    Target,
    built_in_targets,
    load_target,
)

__all__ = [
    "DEFAULT_TARGET",
    "PORTABLE",
    "Catalog",
    "CortexTarget",
    "HostTarget",
    "Implementation",
    "Interface",
    "ParameterSet",
    "Target",
    "built_in_targets",
    "load_target",
]
