"""The library's naming rules: which C functions each kind of set has."""

from pqkit.catalog.implementation import Interface
from pqkit.catalog.manifest import SchemeManifest, SetManifest

# The functions that come with each operation in a manifest.
_KEM_FUNCTIONS = {
    "keygen": ("keygen", "keygen_from_seed"),
    "encaps": ("encaps", "encaps_from_seed", "check_public_key"),
    "decaps": ("decaps", "check_secret_key"),
    "decaps-trusted": ("decaps_trusted",),
    "prepare": ("prepare_secret_key", "prepare_public_key"),
    "encaps-prepared": ("encaps_prepared", "encaps_prepared_from_seed"),
    "decaps-prepared": ("decaps_prepared",),
}


def interface_of(scheme: SchemeManifest, entry: SetManifest) -> Interface:
    describe = {"kem": _kem, "hash": _hash}[scheme.kind]
    return describe(scheme, entry)


def _prefix(name: str) -> str:
    return "pqkit_" + name.replace("-", "_")


def _kem(scheme: SchemeManifest, entry: SetManifest) -> Interface:
    prefix = _prefix(entry.name)
    names = [name for operation in scheme.operations for name in _KEM_FUNCTIONS[operation]]
    types = ("prepared_public_key", "prepared_secret_key") if "prepare" in scheme.operations else ()
    return Interface(
        functions={name: f"{prefix}_{name}" for name in names},
        constants={name: f"sizeof({prefix}_{name})" for name in types},
    )


def _hash(scheme: SchemeManifest, entry: SetManifest) -> Interface:
    """A set with no digest size is an extendable-output function."""
    prefix = _prefix(entry.name)
    if "digest" in entry.sizes:
        shared = _prefix(entry.core or scheme.name)
        steps = {"absorb": f"{shared}_update", "finish": f"{shared}_finish"}
    else:
        shared = _prefix("shake")
        steps = {"absorb": f"{shared}_absorb", "squeeze": f"{shared}_squeeze"}
    return Interface(
        functions={"hash": prefix, "init": f"{prefix}_init", **steps},
        constants={"context": f"sizeof({shared}_context)"},
    )
