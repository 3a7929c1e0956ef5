"""Checks that a signature scheme makes the right keys and signatures, in each of its forms."""

from collections.abc import Sequence
from dataclasses import replace

from pqkit.device import Argument, In, Reply, Rng
from pqkit.errors import CheckError
from pqkit.jobs.checks.base import situation
from pqkit.jobs.checks.signature.trial import HOST_SIGN, Trial, at_offsets, rejected
from pqkit.jobs.expect import (
    Status,
    expect_bytes,
    expect_one_draw,
    expect_outputs,
    expect_refusal,
    flipped,
    seeded_bytes,
    succeeded,
)
from pqkit.jobs.frames import PREHASHES, frame, hash_of_key, internal, prehash_number, prehashed
from pqkit.jobs.library_signer import DETERMINISTIC, LibrarySigner, Signed, buffer, pure

# Empty, and on each side of the blocks of SHA-256 and SHAKE256, with and without the frame.
_MESSAGE_SIZES = (59, 0, 1, 1000, 69, 70, 71, 63, 64, 135, 136, 137)
_AGREEMENTS = 8
# Agreement is the one check that must see a costly operation at all.
_AGREEMENT_ALLOWANCES = 10
_LONGEST_CONTEXT = 255


def _round_trip(trial: Trial) -> None:
    signer, signatures = trial.signer, []
    if not trial.affords("sign"):
        signer.repeat_verify(trial.known())
        return
    for number, size in enumerate(trial.some(_MESSAGE_SIZES, "keygen", "sign", "verify")):
        with situation(f"a message of {size} bytes"):
            keys = signer.numbered_keys(number) if trial.affords("keygen") else trial.keys(number)
            signatures.append(signer.numbered_signed(keys, number, size))
            signer.repeat_verify(signatures[-1])
    if len({each.keys.public_key for each in signatures}) < len(signatures):
        raise CheckError("different seeds gave the same public key")


def _agreement(trial: Trial) -> None:
    signer = trial.signer
    calls = ("keygen", "keygen", "keygen", "sign", "verify", HOST_SIGN)
    count = _AGREEMENTS if trial.affords("sign") else 1
    for number in trial.some(range(count), *calls):
        known = trial.known(number)
        with situation(f"signature {number}, against the host's portable build"):
            if trial.affords("keygen", allowances=_AGREEMENT_ALLOWANCES):
                signer.repeat_keygen(known.keys)
            if trial.affords("keygen"):
                signer.repeat_keygen(known.keys, seeded=True)
                reply = _derive(signer, known.keys.secret_key)
                expect_outputs(reply, "derive_public_key", public_key=known.keys.public_key)
            if trial.affords("sign", allowances=_AGREEMENT_ALLOWANCES):
                signer.repeat_sign(known)
            signer.repeat_verify(known)


def _derive(signer: LibrarySigner, secret_key: bytes) -> Reply:
    return signer.call("derive_public_key", signer.out("public_key"), In(secret_key))


def _alignment(trial: Trial) -> None:
    known = trial.known_with_context()
    for signer in trial.misaligned("keygen", "sign", "verify"):
        with at_offsets(signer):
            if trial.affords("keygen"):
                signer.repeat_keygen(known.keys, seeded=True)
            if trial.affords("sign"):
                signer.repeat_sign(known)
            signer.repeat_verify(known)


def _signed_by_frame(trial: Trial, context: bytes, prehash: str | None = None) -> Signed:
    """The host signs a frame that the lab made, so the library's framing has no part in it."""
    known = trial.known()
    framed = frame(known.message, context, prehash)
    content, form = internal(trial.sizes, hash_of_key(known.keys.public_key), framed)
    reply = trial.reference.sign(content, known.keys.secret_key, Rng(known.sign_seed), form)
    return replace(known, context=context, signature=succeeded(reply, f"sign{form}")[0])


def _contexts(trial: Trial) -> None:
    signer, known = trial.signer, trial.known()
    keys, rng = known.keys, Rng(known.sign_seed)
    with situation("an empty context that is not NULL"):
        content: Sequence[Argument] = (*buffer(known.message), *buffer(b""))
        succeeded(signer.verify(known.signature, content, keys.public_key), "verify")
        if trial.affords("sign"):
            reply = signer.sign(content, keys.secret_key, rng)
            expect_outputs(reply, "sign", signature=known.signature)

    sizes = (_LONGEST_CONTEXT, 1, 70, 128) if trial.affords(HOST_SIGN) else ()
    for size in trial.some(sizes, HOST_SIGN, "sign", "verify", "verify"):
        with situation(f"a context of {size} bytes"):
            other = _signed_by_frame(trial, seeded_bytes(size, "context"))
            if trial.affords("sign"):
                signer.repeat_sign(other)
            signer.repeat_verify(other)
            trial.expect_rejection(replace(other, context=flipped(other.context, size - 1)))

    # Its length would wrap to zero in the frame, and its bytes then pass for the message's.
    with situation("a context of 256 bytes"):
        context, message = known.message[:256], known.message[256:]
        for form, content in (
            ("", pure(message, context)),
            ("_prehashed", prehashed("SHA2-256", message, context)),
        ):
            reply = signer.sign(content, keys.secret_key, rng, form)
            expect_refusal(reply, Status.ERROR_LENGTH, f"sign{form}")
            reply = signer.verify(known.signature, content, keys.public_key, form)
            expect_refusal(reply, Status.ERROR_LENGTH, f"verify{form}")


def _rng_failure(trial: Trial) -> None:
    signer, known = trial.signer, trial.known()
    keys, content = known.keys, pure(known.message)
    if trial.affords("keygen"):
        expect_one_draw(signer.keygen(Rng(keys.seed)), "keygen", keys.seed)
    if trial.affords("sign"):
        expect_one_draw(signer.repeat_sign(known), "sign", known.sign_seed)

    for how, rng in (("fails", Rng(keys.seed, failing_call=1)), ("is NULL", None)):
        with situation(f"the generator {how}"):
            expect_refusal(signer.keygen(rng), Status.ERROR_RNG, "keygen")
            expect_refusal(signer.sign(content, keys.secret_key, rng), Status.ERROR_RNG, "sign")
            digest = prehashed("SHA2-256", known.message)
            reply = signer.sign(digest, keys.secret_key, rng, "_prehashed")
            expect_refusal(reply, Status.ERROR_RNG, "sign_prehashed")
    with situation("PQKIT_DETERMINISTIC as the generator"):
        expect_refusal(signer.keygen(DETERMINISTIC), Status.ERROR_RNG, "keygen")


def _deterministic(trial: Trial) -> None:
    if not trial.affords("sign"):
        return
    known = trial.known()
    size = len(known.sign_seed)
    # In place of random bytes, ML-DSA takes zeros and SLH-DSA takes PK.seed.
    fixed = bytes(size) if "mu" in trial.sizes else known.keys.public_key[:size]
    expected = trial.reference.signed(known.keys, fixed, known.message).signature
    reply = trial.signer.sign(pure(known.message), known.keys.secret_key, DETERMINISTIC)
    expect_bytes(succeeded(reply, "sign")[0], expected, "the deterministic signature")
    if trial.signer.signed(known.keys, known.sign_seed, known.message).signature == expected:
        raise CheckError("wrong answer: a hedged signature is the deterministic one")


def _pre_hash(trial: Trial) -> None:
    signer, known = trial.signer, trial.known()
    keys, rng, form = known.keys, Rng(known.sign_seed), "_prehashed"
    names = list(PREHASHES) if trial.affords(HOST_SIGN) else []
    for number, name in enumerate(trial.some(names, HOST_SIGN, "sign", "verify")):
        with situation(f"a digest of {name}"):
            other = _signed_by_frame(trial, bytes(range(7 * number)), name)
            content = prehashed(name, other.message, other.context)
            if trial.affords("sign"):
                reply = signer.sign(content, keys.secret_key, rng, form)
                expect_outputs(reply, "sign_prehashed", signature=other.signature)
            reply = signer.verify(other.signature, content, keys.public_key, form)
            succeeded(reply, "verify_prehashed")
            if number == 0:
                with situation("passed off as one of SHA3-256"):
                    content = (prehash_number("SHA3-256"), *content[1:])
                    reply = signer.verify(other.signature, content, keys.public_key, form)
                    rejected(reply, "verify_prehashed")

    sizes = {prehash_number(name): len(function(b"")) for name, function in PREHASHES.items()}
    wrong = [(number, size + step) for number, size in sizes.items() for step in (-1, 1)]
    for number, size in (*wrong, (0, 32), (-1, 32), (len(sizes) + 1, 32), (257, 32), (1, 0)):
        with situation(f"hash function {number} with a digest of {size} bytes"):
            content = (number, *buffer(bytes(size)), None, 0)
            reply = signer.sign(content, keys.secret_key, rng, form)
            expect_refusal(reply, Status.ERROR_LENGTH, "sign_prehashed")
            reply = signer.verify(known.signature, content, keys.public_key, form)
            expect_refusal(reply, Status.ERROR_LENGTH, "verify_prehashed")


def _bad_secret_key(trial: Trial) -> None:
    if not trial.affords("keygen"):
        return
    key = trial.keys().secret_key
    # ML-DSA: t0, rho, tr, s1 and s2. SLH-DSA: PK.root, SK.seed and PK.seed. Nothing else in a key
    # depends on the seed that only signing uses.
    inner = (64, 127, 128, len(key) // 3) if "mu" in trial.sizes else (len(key) // 2,)
    for position in trial.some((len(key) - 1, 0, *inner), "keygen"):
        with situation(f"a bit flipped in byte {position}"):
            reply = _derive(trial.signer, flipped(key, position))
            expect_refusal(reply, Status.ERROR_SECRET_KEY, "derive_public_key")


CHECKS = {
    "round-trip": _round_trip,
    "agreement": _agreement,
    "alignment": _alignment,
    "contexts": _contexts,
    "rng-failure": _rng_failure,
    "deterministic": _deterministic,
    "pre-hash": _pre_hash,
    "bad-secret-key": _bad_secret_key,
}
