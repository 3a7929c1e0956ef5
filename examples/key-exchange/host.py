"""The host's side: OpenSSL encapsulates to the device's key. README.md has the messages."""

import argparse
import hashlib
import hmac
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

PUBLIC_KEY_BYTES = 1184
CONFIRMATION, SESSION_KEY = b"\x01", b"\x02"
SECONDS = 60

# OpenSSL reads a SubjectPublicKeyInfo: the raw key, after the DER that names ML-KEM-768.
KEY_PREFIX = bytes.fromhex("308204b2 300b 0609608648016503040402 038204a100")


class ExchangeError(Exception):
    pass


def encapsulate(openssl: str, public_key: bytes) -> tuple[bytes, bytes]:
    """The ciphertext and the shared secret."""
    with tempfile.TemporaryDirectory() as folder:
        key, ciphertext, secret = (Path(folder, name) for name in ("key", "ciphertext", "secret"))
        key.write_bytes(KEY_PREFIX + public_key)
        command = [openssl, "pkeyutl", "-encap", "-pubin", "-keyform", "DER", "-inkey", key]
        if subprocess.call([*command, "-out", ciphertext, "-secret", secret], timeout=SECONDS):
            raise ExchangeError("OpenSSL refused the device's key, or is older than 3.5")
        return ciphertext.read_bytes(), secret.read_bytes()


def receive(device: subprocess.Popen[bytes], length: int, what: str) -> bytes:
    data = device.stdout.read(length)
    if len(data) < length:
        raise ExchangeError(f"the device stopped before it had sent its {what}")
    print(f"device -> host: {what}, {length} bytes")
    return data


def agree(device: subprocess.Popen[bytes], openssl: str, damage: bool) -> bytes:
    """The session key."""
    ciphertext, secret = encapsulate(openssl, receive(device, PUBLIC_KEY_BYTES, "public key"))
    device.stdin.write(bytes([ciphertext[0] ^ damage]) + ciphertext[1:])
    device.stdin.flush()
    print(f"host -> device: ciphertext, {len(ciphertext)} bytes")
    expected = hashlib.sha3_256(secret + CONFIRMATION).digest()
    if not hmac.compare_digest(receive(device, len(expected), "confirmation"), expected):
        raise ExchangeError("the device has another secret")
    return hashlib.sha3_256(secret + SESSION_KEY).digest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openssl", default="openssl", help="3.5 or later")
    parser.add_argument("--damage", action="store_true", help="flip a bit of the ciphertext")
    parser.add_argument("device", nargs="+", help="a command whose stdin and stdout are the link")
    options = parser.parse_args()
    with subprocess.Popen(options.device, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as device:
        deadline = threading.Timer(SECONDS, device.kill)
        deadline.start()
        try:
            agree(device, options.openssl, options.damage)
        finally:
            deadline.cancel()
            device.kill()
    print("host: both sides have the same secret")


if __name__ == "__main__":
    try:
        main()
    except (ExchangeError, OSError, subprocess.TimeoutExpired) as error:
        sys.exit(f"host: {error}")
