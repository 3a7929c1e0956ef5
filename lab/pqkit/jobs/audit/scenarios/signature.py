"""The library's stateless signature schemes."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from pqkit.device import Argument, In, Rng
from pqkit.jobs.audit.scenarios.inputs import damaged, some_bytes
from pqkit.jobs.audit.session import WatchedSession
from pqkit.jobs.expect import succeeded
from pqkit.jobs.library_signer import DETERMINISTIC, KeyPair, LibrarySigner, Signed, buffer, pure
from pqkit.jobs.signature_streams import Streams

_SHA2_256 = 1


def play(session: WatchedSession, offsets: Sequence[int], message_size: int) -> None:
    signer = LibrarySigner(session, offsets)
    known = _basic_operations(session, signer, message_size)
    if session.scope.is_quick:
        return
    _keys(session, signer, known.keys)
    _forms(session, signer, known)
    _streams(session, signer, known)
    _failures(signer, known)
    if session.has("sign_prepared"):
        _prepared(signer, known)
    if session.has("sign_mu"):
        _from_mu(signer, known)


def _basic_operations(session: WatchedSession, signer: LibrarySigner, message_size: int) -> Signed:
    """Random bytes stand in for what is too costly to make. Only hash-based schemes are, and those
    do the same work on any key and any signature."""

    def some(name: str) -> bytes:
        return some_bytes(signer.sizes[name], name, signer.offsets)

    keys = KeyPair(some("keygen_seed"), some("public_key"), some("secret_key"))
    if session.affords("keygen"):
        keys = KeyPair(keys.seed, *succeeded(signer.keygen(Rng(keys.seed)), "keygen"))
    session.keep_secret(keys.seed, "the seed")
    session.keep_secret_key(keys.secret_key)

    message = some_bytes(message_size, "message", signer.offsets)
    known = Signed(keys, some("sign_seed"), message, b"audit", some("signature"))
    if session.affords("sign"):
        known = signer.signed(keys, known.sign_seed, message, known.context)
        signer.repeat_verify(known)
    else:
        signer.verify(known.signature, pure(message), keys.public_key)
    return known


def _keys(session: WatchedSession, signer: LibrarySigner, keys: KeyPair) -> None:
    if session.affords("keygen", "keygen_from_seed"):
        signer.keygen(keys.seed)
    for key in (keys.secret_key, session.keep_secret_key(damaged(keys.secret_key, -1))):
        if session.affords("keygen", "derive_public_key"):
            signer.call("derive_public_key", signer.out("public_key"), In(key))


def _forms(session: WatchedSession, signer: LibrarySigner, known: Signed) -> None:
    digest = hashlib.sha256(known.message).digest()
    contents: dict[str, Sequence[Argument]] = {
        "_prehashed": (_SHA2_256, *buffer(digest), *buffer(known.context))
    }
    if session.has("sign_internal"):
        contents["_internal"] = buffer(known.message)
    for form, content in contents.items():
        signature = known.signature
        if session.affords("sign", f"sign{form}"):
            reply = signer.sign(content, known.keys.secret_key, DETERMINISTIC, form)
            (signature,) = succeeded(reply, f"sign{form}")
        signer.verify(signature, content, known.keys.public_key, form)


def _streams(session: WatchedSession, signer: LibrarySigner, known: Signed) -> None:
    streams = Streams(signer, known)
    cuts = [len(known.message) // 3]
    signing = streams.signing(cuts)
    # A whole stream is one call, whose last step could tidy up after the others.
    for end in range(1, len(signing)):
        streams.run(signing[:end])
    if session.affords("sign", "sign_finish"):
        streams.run(signing)
    streams.run(streams.verification(cuts))
    if session.has("mu_init"):
        streams.run(streams.mu(cuts))
    if streams.reads_twice:
        streams.run(signing[:-2] + streams.sign_finish())
    failing = Streams(signer, known, Rng(known.sign_seed, failing_call=1))
    failing.run(failing.signing())


def _failures(signer: LibrarySigner, known: Signed) -> None:
    """They must tidy up too."""
    keys, content = known.keys, pure(known.message, known.context)
    signer.keygen(Rng(keys.seed, failing_call=1))
    signer.sign(content, keys.secret_key, Rng(known.sign_seed, failing_call=1))
    signer.sign(pure(known.message, bytes(256)), keys.secret_key, Rng(known.sign_seed))
    signer.verify(damaged(known.signature, -1), content, keys.public_key)
    signer.verify(known.signature[:-1], content, keys.public_key)


def _prepared(signer: LibrarySigner, known: Signed) -> None:
    signer.repeat_sign(known, "_prepared")
    signer.repeat_verify(known, "_prepared")
    failing = Rng(known.sign_seed, failing_call=1)
    signer.sign(pure(known.message), known.keys.secret_key, failing, "_prepared")


def _from_mu(signer: LibrarySigner, known: Signed) -> None:
    keys, rng = known.keys, Rng(known.sign_seed)
    mu = In(some_bytes(signer.sizes["mu"], "mu", signer.offsets))
    (signature,) = succeeded(signer.sign([mu], keys.secret_key, rng, "_mu"), "sign_mu")
    succeeded(signer.verify(signature, [mu], keys.public_key, "_mu"), "verify_mu")
    signer.with_workspace("keygen", In(keys.seed))
    signer.with_workspace("sign", mu, In(keys.secret_key), rng)
    signer.with_workspace("sign", mu, In(keys.secret_key), replace(rng, failing_call=1))
    signer.with_workspace("sign", mu, In(keys.secret_key), rng, size=64)
    signer.with_workspace("verify", *buffer(signature), mu, In(keys.public_key))
