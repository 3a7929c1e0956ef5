"""Makes LMS and XMSS keys, and signs with them."""

import ctypes
import os
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from ctypes import c_uint32, c_uint64

from pqkit.catalog.stateful import MAX_HSS_LEVELS, Family, Parameters, of_public_key, of_secret_key
from pqkit.keys.library import ERROR_SECRET_KEY, Callback, buffer, library_for
from pqkit.keys.records import PublicKey, Unusable
from pqkit.keys.state_file import StateFile


class Info(ctypes.Structure):
    """A pqkit_stateful_info."""

    _fields_ = (
        ("signatures_made", c_uint64),
        ("signatures_left", c_uint64),
        ("public_key_bytes", c_uint32),
        ("secret_key_bytes", c_uint32),
        ("signature_bytes", c_uint32),
        ("seed_bytes", c_uint32),
    )


def generate(parameters: Parameters) -> bytes:
    """The secret key. A tall tree takes hours, so a thread does the work and Ctrl-C is heard."""
    library, info = library_for(parameters), Info()
    library.call(parameters.symbol("describe"), ctypes.byref(info), parameters.packed())
    public, secret = buffer(info.public_key_bytes), buffer(info.secret_key_bytes)
    seed = os.urandom(info.seed_bytes)
    arguments = (public, len(public), secret, len(secret), parameters.packed(), seed, len(seed))
    outcome: Future[int] = Future()

    def work() -> None:
        try:
            outcome.set_result(library.call(parameters.symbol("keygen_from_seed"), *arguments))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    outcome.result()
    return secret.raw


def public_key(family: Family, raw: bytes) -> PublicKey | None:
    """None if it is malformed. For `hss`, a bare LMS key is taken too."""
    parameters = of_public_key(family, raw)
    if parameters is None:
        return None
    key = PublicKey(parameters, raw)
    return key if family != "hss" or 1 <= key.hss_levels <= MAX_HSS_LEVELS else None


class StatefulKey:
    """The key in a locked file."""

    def __init__(self, file: StateFile):
        self._file = file
        try:
            self.algorithm = of_secret_key(file.secret_key)
        except ValueError as error:
            raise Unusable(f"cannot be used: {error}") from None
        self._library = library_for(self.algorithm)
        self.info = self._inspect()

    def public_key(self) -> PublicKey:
        public, secret = buffer(self.info.public_key_bytes), self._file.secret_key
        self._call("derive_public_key", public, len(public), secret, len(secret))
        return PublicKey(self.algorithm, public.raw)

    def sign(self, pieces: Iterable[bytes], deterministic: bool) -> bytes:
        """The file has moved on before the signature exists, and not before the message is read."""
        state = self._file.secret_key
        secret, stream = ctypes.create_string_buffer(state, len(state)), self._library.stream()
        rng = [self._library.rng(deterministic)] if self.algorithm.scheme == "lms" else []
        self._call("sign_init", stream, secret, len(secret), *rng)
        for piece in pieces:
            self._library.update(self.algorithm.symbol("update"), stream, piece)
        signature = buffer(self.info.signature_bytes)
        commit = Callback(lambda at, length: self._file.store(ctypes.string_at(at, length)))
        self._call("sign_finish", signature, len(signature), stream, commit)
        self.info = self._inspect()
        return signature.raw

    def _inspect(self) -> Info:
        info, secret = Info(), self._file.secret_key
        if self._call(
            "inspect", ctypes.byref(info), secret, len(secret), allow=(ERROR_SECRET_KEY,)
        ):
            raise Unusable("is damaged: the key in it fails its own check")
        return info

    def _call(self, function: str, *arguments: object, allow: tuple[int, ...] = ()) -> int:
        return self._library.call(self.algorithm.symbol(function), *arguments, allow=allow)
