"""The library's key-encapsulation mechanisms."""

from collections.abc import Sequence

from pqkit.device import Rng
from pqkit.jobs.audit.scenarios.inputs import damaged, some_bytes
from pqkit.jobs.audit.session import WatchedSession
from pqkit.jobs.expect import expect_outputs, succeeded
from pqkit.jobs.kem import Kem


def play(session: WatchedSession, offsets: Sequence[int]) -> None:
    kem = Kem(session, offsets)
    keygen_seed = some_bytes(kem.sizes["keygen_seed"], "keygen", offsets)
    encaps_seed = some_bytes(kem.sizes["encaps_seed"], "encaps", offsets)
    public_key, secret_key = succeeded(kem.keygen(Rng(keygen_seed)), "keygen")
    session.keep_secret_key(secret_key)
    ciphertext, shared_secret = succeeded(kem.encaps(public_key, Rng(encaps_seed)), "encaps")
    for function in kem.decapsulators() if session.scope.every_form else ["decaps"]:
        reply = kem.decaps(ciphertext, secret_key, function)
        expect_outputs(reply, function, shared_secret=shared_secret)
    if not session.scope.every_form:
        return

    kem.decaps(damaged(ciphertext, 0), secret_key)
    kem.keygen(session.keep_secret(keygen_seed, "the seed"))
    kem.encaps(public_key, session.keep_secret(encaps_seed, "the seed"))
    kem.check("public_key", public_key)
    kem.check("secret_key", secret_key)

    # A failure must tidy up too.
    bad_public_key = b"\xff" * len(public_key)
    bad_secret_key = session.keep_secret_key(damaged(secret_key, len(secret_key) * 3 // 4))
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
