"""The calls that an audit makes of each kind of scheme, and which of their inputs are secret."""

import hashlib
from collections.abc import Callable, Sequence

from pqkit.catalog import ParameterSet
from pqkit.device import Rng
from pqkit.jobs.audit.session import WatchedSession
from pqkit.jobs.expect import expect_outputs, seeded_bytes, succeeded
from pqkit.jobs.hashing import Customisation, Hash
from pqkit.jobs.kem import Kem
from pqkit.jobs.signature import Signer, written

Scenario = Callable[[WatchedSession, Sequence[int]], None]
"""It takes the offset of each argument from an aligned address."""


def scenario_for(subject: ParameterSet) -> Scenario:
    if subject.kind == "signature":
        return lambda session, offsets: _signature(session, offsets, subject.message_size)
    return {"kem": _kem, "hash": _hash}[subject.kind]


def _input(size: int, label: str, offsets: Sequence[int]) -> bytes:
    return seeded_bytes(size, "audit", label, *offsets)


def _damaged(data: bytes, index: int) -> bytes:
    copy = bytearray(data)
    copy[index] ^= 0x10
    return bytes(copy)


def _make_keys(session: WatchedSession, scheme: Kem | Signer, seed: bytes) -> tuple[bytes, bytes]:
    """The library marks what it makes public. Outside code is spared that for its public key, and
    for the digests of it which secret keys often hold."""
    if session.implementation.outside:
        with session.rehearsal():
            public_key, secret_key = succeeded(scheme.keygen(Rng(seed)), "keygen")
        digests = [hashlib.new(name, public_key).digest() for name in ("sha3_256", "sha256")]
        digests += [xof(public_key).digest(64) for xof in (hashlib.shake_128, hashlib.shake_256)]
        # A toy whose public key gives its secret key away would have nothing left to audit.
        session.published = b"" if secret_key in public_key else b"".join([public_key, *digests])
    public_key, secret_key = succeeded(scheme.keygen(Rng(seed)), "keygen")
    return public_key, _keep_secret_key(session, secret_key)


def _keep_secret_key(session: WatchedSession, key: bytes) -> bytes:
    return session.keep_secret(key, "the secret key", session.allowed.secret_key_mask(len(key)))


def _kem(session: WatchedSession, offsets: Sequence[int]) -> None:
    kem = Kem(session, offsets)
    keygen_seed = _input(kem.sizes["keygen_seed"], "keygen", offsets)
    encaps_seed = _input(kem.sizes["encaps_seed"], "encaps", offsets)
    public_key, secret_key = _make_keys(session, kem, keygen_seed)

    # Only encapsulation publishes its ciphertext. Decapsulation computes the same bytes again, and
    # must not let on whether they are the same.
    with session.publishing(
        lambda: succeeded(kem.encaps(public_key, Rng(encaps_seed)), "encaps")[0]
    ):
        ciphertext, shared_secret = succeeded(kem.encaps(public_key, Rng(encaps_seed)), "encaps")
    for function in kem.decapsulators():
        reply = kem.decaps(ciphertext, secret_key, function)
        expect_outputs(reply, function, shared_secret=shared_secret)
    kem.decaps(_damaged(ciphertext, 0), secret_key)
    if session.implementation.outside:
        return

    kem.keygen(session.keep_secret(keygen_seed, "the seed"))
    kem.encaps(public_key, session.keep_secret(encaps_seed, "the seed"))
    kem.check("public_key", public_key)
    kem.check("secret_key", secret_key)

    # A failure must tidy up too.
    bad_public_key = b"\xff" * len(public_key)
    bad_secret_key = _keep_secret_key(session, _damaged(secret_key, len(secret_key) * 3 // 4))
    kem.keygen(Rng(keygen_seed, failing_call=1))
    kem.encaps(public_key, Rng(encaps_seed, failing_call=1))
    kem.encaps(bad_public_key, Rng(encaps_seed))
    kem.decaps(ciphertext, bad_secret_key)
    if kem.can_prepare:
        prepared = kem.prepared("public_key", public_key)
        kem.encaps_prepared(prepared, Rng(encaps_seed))
        kem.encaps_prepared(prepared, encaps_seed)
        kem.encaps_prepared(bytes(len(prepared)), Rng(encaps_seed))
        kem.prepare("secret_key", bad_secret_key)


def _signature(session: WatchedSession, offsets: Sequence[int], message_size: int) -> None:
    signer = Signer(session, offsets)
    keygen_seed = _input(signer.sizes["keygen_seed"], "keygen", offsets)
    rng = Rng(_input(signer.sizes["sign_seed"], "sign", offsets))
    message = _input(message_size, "message", offsets)
    public_key, secret_key = _make_keys(session, signer, keygen_seed)

    with session.publishing(lambda: written(signer.sign(message, secret_key, rng), "sign")):
        signed = written(signer.sign(message, secret_key, rng), "sign")
    succeeded(signer.open(signed, public_key), "open")
    signer.open(_damaged(signed, len(signed) // 2), public_key)


def _hash(session: WatchedSession, offsets: Sequence[int]) -> None:
    def secret(size: int, label: str) -> bytes:
        return session.keep_secret(_input(size, label, offsets), f"the {label}")

    session.returns_values = False
    strings = Customisation(secret(3, "function name"), secret(190, "customisation string"))
    function = Hash(session, strings, offsets)
    block = function.block
    length = function.digest_size or 2 * block + 5
    for size in (1, block - 1, block, 2 * block + 11):
        function.digest(secret(size, "message"), length)
    pieces = [secret(size, "message") for size in (3, block + 9, 2 * block)]
    function.digest_in_pieces(pieces, [length] if function.digest_size else [1, 7, length])
    if function.digest_size:
        function.take(function.absorb(function.start(), pieces[0]), length - 1)
