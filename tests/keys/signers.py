"""Real processes that run `pqkit sign`. They are forked, which spares each the imports."""

import gc
import os
import resource
import signal
import sys

from pqkit.cli import main

_DEADLINE_SECONDS = 120
_CRASHED = 70


def start(function, *arguments):
    """Returns the process's number. It keeps none of the test's open files."""
    if process := os.fork():
        return process
    code = _CRASHED
    try:
        gc.freeze()
        os.closerange(3, 4096)
        signal.alarm(_DEADLINE_SECONDS)
        function(*arguments)
    except SystemExit as stop:
        code = stop.code
    finally:
        os._exit(code)


def outcome(process):
    return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])


def sign(key, output, message="message"):
    main(["sign", key, message, "-o", output])


def sign_until_refused(key, prefix):
    for number in range(1000):
        try:
            sign(key, f"{prefix}-{number}.sig")
        except SystemExit as stop:
            if stop.code:
                raise


def sign_with_output_to(log, *arguments):
    sys.stderr = open(log, "w", buffering=1)  # noqa: PTH123, SIM115
    sign(*arguments)


def sign_and_die(key, output, step):
    """Is killed at the given one of its writes and syncs. A write gets half way first."""
    steps = iter(range(step, -1, -1))

    def fatal(name):
        def call(descriptor, *arguments):
            if next(steps):
                return sound(descriptor, *arguments)
            if name == "pwrite":
                sound(descriptor, arguments[0][: len(arguments[0]) // 2], arguments[1])
            return os.kill(os.getpid(), signal.SIGKILL)

        sound = getattr(os, name)
        setattr(os, name, call)

    for name in ("pwrite", "fsync", "ftruncate"):
        fatal(name)
    sign(key, output)


def sign_on_a_full_disk(key, output):
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
    sign(key, output)
