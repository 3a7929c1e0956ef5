"""Failures that are explained to the user, with no traceback."""


class PqkitError(Exception):
    """A check or a build failed. The message is plain text, complete enough to act on."""

    exit_code = 1


class UsageError(PqkitError):
    """The request is wrong, or an input cannot be read."""

    exit_code = 2


class BuildError(PqkitError):
    """A compiler, linker or archiver failed. The message carries its output."""


class DeviceError(PqkitError):
    """The code under test faulted or hung, or its device was lost."""


class CheckError(PqkitError):
    """The code under test gave a wrong answer, or broke the rules of a call."""
