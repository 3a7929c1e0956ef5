"""Real processes that run `pqkit sign`, forked from one that has already done the imports."""

import multiprocessing
import os
import resource
import signal
import sys

from pqkit.cli import main

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["pqkit.cli"])


def start(function, *arguments):
    process = _CONTEXT.Process(target=function, args=arguments, daemon=True)
    process.start()
    return process


def outcome(process):
    process.join(120)
    return process.exitcode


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
