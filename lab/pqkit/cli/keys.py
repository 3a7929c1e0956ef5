"""`pqkit keygen`, `pubkey`, `sign`, `verify`, `encaps` and `decaps`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pqkit.catalog.stateful import Parameters
from pqkit.cli.console import counted
from pqkit.errors import CheckError, UsageError
from pqkit.keys import algorithms, signatures, state_file, stateful, stateless, writing
from pqkit.keys.algorithms import Algorithm, Stateless
from pqkit.keys.messages import Message
from pqkit.keys.reading import blaming, open_key, public_part, read_small, read_start
from pqkit.keys.records import PrivateKey, PublicKey, Unusable
from pqkit.keys.signatures import Mode
from pqkit.keys.stateful import StatefulKey
from pqkit.names import choose

_STATEFUL_WARNING = """\
warning: this key is stateful: its file changes with each signature. Never copy it or restore it \
from a backup: that reuses indices, which lets anyone forge signatures. NIST SP 800-208 approves \
key generation and signing with such a key only inside a hardware module."""
# From this height on, a tree takes long enough to look like a hang.
_TALL_TREE = 15

KeyPath = Annotated[Path, Argument(metavar="KEY", help="A private key.", show_default=False)]
PublicPath = Annotated[
    Path, Argument(metavar="PUB", help="A public key or a certificate.", show_default=False)
]
MessagePath = Annotated[
    Path, Argument(metavar="FILE", help="Of any size; - is standard input.", show_default=False)
]
SecretPath = Annotated[
    Path, Option("--secret", metavar="OUT", help="Where to write the shared secret.")
]
Context = Annotated[
    str, Option(metavar="TEXT", help="Up to 255 bytes that say what the signature is for.")
]
Prehash = Annotated[
    str | None, Option(metavar="HASH", help="HashML-DSA or HashSLH-DSA, such as with sha512.")
]
Raw = Annotated[
    str | None, Option("--raw", metavar="SCHEME", help="The file is a raw public key of this set.")
]


def keygen(
    scheme: Annotated[
        str, Argument(metavar="SCHEME", help="Such as ml-dsa-65 or lms-sha256-m32-h10-w4.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="KEY", help="Where to write.")],
    file_format: Annotated[
        str | None, Option("--format", metavar="pem|der", help="Default: pem.")
    ] = None,
    form: Annotated[
        str | None,
        Option(metavar="seed|expanded|both", help="For ML-KEM and ML-DSA. Default: seed."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Overwrite KEY if it exists.")] = False,
) -> None:
    """Make a private key."""
    algorithm = algorithms.named(scheme)
    if form and algorithm.family not in ("ml-kem", "ml-dsa"):
        raise UsageError(f"--form is for ML-KEM and ML-DSA; keys of {algorithm.name} have only one")
    if not isinstance(algorithm, Stateless):
        if file_format or writing.is_stream(output):
            raise UsageError("a stateful key is an ordinary file in pqkit's own format")
        writing.check_new_key(output, force)
        _keygen_stateful(algorithm, output, force)
        return
    algorithms.oid_of(algorithm)  # Refuses a set that has no key files.
    form = choose("form", form or "seed", writing.FORMS)
    file_format = choose("format", file_format or "pem", writing.PRIVATE_FORMATS)
    writing.check_new_key(output, force)
    encoded = writing.encode_private(stateless.generate(algorithm), form, file_format)
    writing.write_secret(output, encoded, overwrite=force)


def _keygen_stateful(parameters: Parameters, output: Path, force: bool) -> None:
    _note(_STATEFUL_WARNING)
    if max(level.height for level in parameters.levels) >= _TALL_TREE:
        leaves = sum(1 << level.height for level in parameters.levels)
        _note(f"computing {leaves:,} one-time keys; a million take from minutes to hours")
    writing.write_secret(output, state_file.record(stateful.generate(parameters)), overwrite=force)
    _note(f"{output}: {parameters.name}, {counted(1 << parameters.height, 'signature')} left")


def pubkey(
    key: Annotated[
        Path, Argument(metavar="KEY", help="A private key, a public key or a certificate.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="PUB", help="Where to write; - is standard output.")
    ] = writing.STANDARD_STREAM,
    file_format: Annotated[
        str, Option("--format", metavar="pem|der|raw|c", help="c is a header for firmware.")
    ] = "pem",
    name: Annotated[
        str, Option(metavar="IDENTIFIER", help="The array of --format c.")
    ] = "public_key",
    raw: Raw = None,
) -> None:
    """Write the public key of a key or a certificate."""
    file_format = choose("format", file_format, writing.PUBLIC_FORMATS)
    writing.check_outputs([output], [key])
    with open_key(key, private=False, raw_as=_algorithm(raw)) as found:
        writing.write_public(output, writing.encode_public(public_part(found), file_format, name))
        _note_count(key, found)


def sign(
    key: KeyPath,
    file: MessagePath,
    output: Annotated[Path, Option("--output", "-o", metavar="SIG", help="Where to write.")],
    context: Context = "",
    prehash: Prehash = None,
    deterministic: Annotated[
        bool, Option("--deterministic", help="Mix no fresh randomness into the signature.")
    ] = False,
    padded: Annotated[
        bool, Option("--padded", help="For Falcon: pad the signature to a fixed length.")
    ] = False,
) -> None:
    """Sign a file. The signature is raw bytes."""
    mode = _mode(context, prehash)
    writing.check_outputs([output], [key, file])
    with Message(file) as message, open_key(key, private=True) as found:
        _check_purpose(found.algorithm, kem=False)
        if isinstance(found, PublicKey):
            raise Unusable("holds only a public key, and signing needs the private key")
        if isinstance(found, StatefulKey) and not found.info.signatures_left:
            raise CheckError(
                f"{key} is exhausted: it has made all {found.info.signatures_made:,} of its "
                "signatures. Make a new key"
            )
        if padded:
            if not isinstance(found, PrivateKey) or found.algorithm.family != "falcon":
                raise UsageError(f"--padded is for Falcon, and {key} is {found.algorithm.name}")
            found = replace(found, algorithm=found.algorithm.with_padding(True))
        signature = signatures.sign(found, message, mode, deterministic)
    writing.write_public(output, signature)
    _note_count(key, found)


def verify(
    public: PublicPath,
    file: MessagePath,
    signature: Annotated[Path, Argument(metavar="SIG", help="Raw bytes.", show_default=False)],
    context: Context = "",
    prehash: Prehash = None,
    raw: Raw = None,
) -> None:
    """Verify a file's signature. The exit code is 0 only if it is valid."""
    mode, key = _mode(context, prehash), _public_key(public, raw, kem=False)
    with Message(file) as message:
        try:
            signatures.verify(key, message, read_start(signature), mode)
        except CheckError as reason:
            raise CheckError(f"the signature {signature} is invalid: {reason}") from None
    print(f"the signature is valid ({key.name})")


def encaps(
    public: PublicPath,
    output: Annotated[Path, Option("--output", "-o", metavar="CT", help="The ciphertext.")],
    secret: SecretPath,
    raw: Raw = None,
) -> None:
    """Make a shared secret, and a ciphertext from which the key's owner recovers it."""
    writing.check_outputs([output, secret], [public])
    key = _public_key(public, raw, kem=True)
    assert isinstance(key.algorithm, Stateless)
    ciphertext, shared = stateless.encapsulate(key.algorithm, key.raw)
    writing.write_secret(secret, shared, overwrite=True)
    writing.write_public(output, ciphertext)


def decaps(
    key: KeyPath,
    ciphertext: Annotated[Path, Argument(metavar="CT", help="Raw bytes.", show_default=False)],
    secret: SecretPath,
) -> None:
    """Recover a shared secret. A forged ciphertext is no error: it gives an unrelated secret."""
    writing.check_outputs([secret], [key, ciphertext])
    with open_key(key, private=True) as found:
        _check_purpose(found.algorithm, kem=True)
        if not isinstance(found, PrivateKey):
            raise Unusable("holds only a public key, and decaps needs the private key")
    with blaming(ciphertext):
        shared = stateless.decapsulate(found, read_small(ciphertext))
    writing.write_secret(secret, shared, overwrite=True)


def _public_key(path: Path, raw: str | None, *, kem: bool) -> PublicKey:
    with open_key(path, private=False, raw_as=_algorithm(raw)) as found:
        _check_purpose(found.algorithm, kem=kem)
        return public_part(found)


def _check_purpose(algorithm: Algorithm, *, kem: bool) -> None:
    if (algorithm.family in algorithms.KEM_FAMILIES) != kem:
        purposes = ["signatures", "encaps and decaps"]
        raise Unusable(
            f"is a key of {algorithm.name}, which is for {purposes[not kem]}, not {purposes[kem]}"
        )


def _algorithm(name: str | None) -> Algorithm | None:
    return None if name is None else algorithms.named(name)


def _mode(context: str, prehash: str | None) -> Mode:
    """The context is the very bytes that were on the command line."""
    return Mode(
        os.fsencode(context), None if prehash is None else algorithms.prehash_named(prehash)
    )


def _note_count(path: Path, key: object) -> None:
    if isinstance(key, StatefulKey):
        left = counted(key.info.signatures_left, "signature")
        _note(f"{path}: {key.algorithm.name}, {left} left")


def _note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
