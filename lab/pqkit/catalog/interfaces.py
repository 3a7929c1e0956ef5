"""The library's naming rules: which C functions each kind of set has."""

from pqkit.catalog import stateful
from pqkit.catalog.implementation import Interface
from pqkit.catalog.manifest import SchemeManifest, SetManifest

MASKED = "masked"

# The functions that come with each operation in a manifest.
_KEM_FUNCTIONS = {
    "keygen": ("keygen", "keygen_from_seed"),
    "encaps": ("encaps", "encaps_from_seed"),
    "decaps": ("decaps",),
    "decaps-trusted": ("decaps_trusted",),
    "prepare": ("prepare_secret_key", "prepare_public_key"),
    "encaps-prepared": ("encaps_prepared", "encaps_prepared_from_seed"),
    "decaps-prepared": ("decaps_prepared",),
}

_SIGNATURE_FUNCTIONS = (
    *("keygen", "keygen_from_seed", "derive_public_key", "sign", "verify"),
    *("sign_init", "sign_finish", "verify_init", "verify_finish"),
)
_PREHASH_FUNCTIONS = ("sign_prehashed", "verify_prehashed")
_FALCON_FUNCTIONS = (
    *("prepare_secret_key", "sign_prepared"),
    *("keygen_from_seed_with_workspace", "sign_finish_with_workspace"),
)
_ML_DSA_FUNCTIONS = (
    *_PREHASH_FUNCTIONS,
    *("mu_init", "sign_mu", "verify_mu"),
    *("prepare_secret_key", "prepare_public_key", "sign_prepared", "verify_prepared"),
    *("keygen_from_seed_with_workspace", "sign_mu_with_workspace", "verify_mu_with_workspace"),
)
_NIST_SIGNATURE_FUNCTIONS = (
    *("crypto_sign_keypair", "crypto_sign", "crypto_sign_open"),
    *("crypto_sign_signature", "crypto_sign_verify"),
)


def interface_of(scheme: SchemeManifest, entry: SetManifest, variant: str = "") -> Interface:
    if variant == MASKED:
        return _masked_kem(scheme, entry)
    describers = {
        "kem": _kem,
        "hash": _hash,
        "signature": _signature,
        "ml-dsa": _ml_dsa,
        "slh-dsa": _slh_dsa,
        "falcon": _falcon,
        **dict.fromkeys(stateful.SCHEMES, stateful.interface),
    }
    return scheme.pick(describers)(scheme, entry)


def _prefix(name: str) -> str:
    return "pqkit_" + name.replace("-", "_")


def _kem(scheme: SchemeManifest, entry: SetManifest) -> Interface:
    prefix = _prefix(entry.name)
    names = [name for operation in scheme.operations for name in _KEM_FUNCTIONS[operation]]
    names += [f"check_{kind}" for kind in scheme.key_checks]
    types = ("prepared_public_key", "prepared_secret_key") if "prepare" in scheme.operations else ()
    return Interface(
        functions={name: f"{prefix}_{name}" for name in names},
        constants={name: f"sizeof({prefix}_{name})" for name in types},
    )


def _masked_kem(scheme: SchemeManifest, entry: SetManifest) -> Interface:
    """`decaps` is the masked function, so that every command takes that one."""
    plain, prefix = _kem(scheme, entry), _prefix(entry.name)
    return Interface(
        functions={
            **plain.functions,
            "decaps": f"{prefix}_decaps_masked",
            "mask_secret_key": f"{prefix}_mask_secret_key",
        },
        constants={
            **plain.constants,
            "masked_secret_key": f"sizeof({prefix}_masked_secret_key)",
            "mask_random": f"{prefix}_mask_random_bytes".upper(),
            "decaps_masked_random": f"{prefix}_decaps_masked_random_bytes".upper(),
        },
    )


def _signature(scheme: SchemeManifest, entry: SetManifest, more: tuple[str, ...] = ()) -> Interface:
    names = (
        *_SIGNATURE_FUNCTIONS,
        *more,
        *(_NIST_SIGNATURE_FUNCTIONS if entry.nist.sources else ()),
    )
    shared = _prefix(scheme.name)
    return Interface(
        functions={
            **{name: f"{_prefix(entry.name)}_{name}" for name in names},
            "update": f"{shared}_update",
            "wipe": "pqkit_wipe",
            "steps": "pqkit_harness_steps",
        },
        constants={
            "stream": f"sizeof({shared}_stream)",
            "deterministic": "(uintptr_t)PQKIT_DETERMINISTIC",
        },
    )


def _ml_dsa(scheme: SchemeManifest, entry: SetManifest) -> Interface:
    basic, prefix = _signature(scheme, entry, _ML_DSA_FUNCTIONS), _prefix(entry.name)
    types = ("prepared_public_key", "prepared_secret_key")
    workspaces = ("keygen_workspace", "sign_workspace", "verify_workspace")
    return Interface(
        functions={**basic.functions, "mu_finish": "pqkit_ml_dsa_mu_finish"},
        constants={
            **basic.constants,
            **{name: f"sizeof({prefix}_{name})" for name in types},
            **{name: f"{prefix}_{name}_bytes".upper() for name in workspaces},
            "mu": "PQKIT_ML_DSA_MU_BYTES",
        },
    )


def _slh_dsa(scheme: SchemeManifest, entry: SetManifest) -> Interface:
    more = (*_PREHASH_FUNCTIONS, "sign_rewind", "sign_internal", "verify_internal")
    basic = _signature(scheme, entry, more)
    return Interface(
        functions={**basic.functions, "sign_update": "pqkit_slh_dsa_sign_update"},
        constants={**basic.constants, "signer": "sizeof(pqkit_slh_dsa_signer)"},
    )


def _falcon(scheme: SchemeManifest, entry: SetManifest) -> Interface:
    basic, prefix = _signature(scheme, entry, _FALCON_FUNCTIONS), _prefix(entry.name)
    degree = prefix.replace("_padded", "")
    sizes = ("keygen_workspace", "sign_workspace", "longest_signature")
    return Interface(
        functions=basic.functions,
        constants={
            **basic.constants,
            **{name: f"{degree}_{name}_bytes".upper() for name in sizes},
            "prepared_secret_key": f"sizeof({prefix}_prepared_secret_key)",
        },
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
