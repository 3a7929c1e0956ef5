"""Watches calls on the host, under Valgrind's Memcheck, to which secrets are undefined values."""

import io
import re
import shutil
import struct
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from pqkit.build import Image, Program
from pqkit.catalog import Implementation
from pqkit.device import Cost, NativeDevice
from pqkit.device.mailbox import ARGUMENT_COUNT, Mailbox
from pqkit.errors import DeviceError, UsageError
from pqkit.jobs.audit.allow import AllowFile
from pqkit.jobs.audit.explain import is_supplied, plain_name
from pqkit.jobs.audit.findings import Kind, Place, Sighting
from pqkit.jobs.audit.session import Watch, WatchingDevice
from pqkit.jobs.setup import Setup
from pqkit.paths import firmware_root

_GO_BETWEEN = "pqkit_watch"
_OPTIONS = (
    "--xml=yes",
    "--track-origins=yes",
    "--error-limit=no",
    "--num-callers=64",
    "--vgdb=no",
    "--read-inline-info=no",
    "--partial-loads-ok=no",
    # Chasing joins a caller's code to its callee's, and the call stacks of errors go wrong.
    "--vex-guest-chase=no",
)
_SECRET_USES: dict[str, tuple[Kind, str]] = {
    "UninitCondition": ("branch", "a branch depends on a secret"),
    "UninitValue": ("address", "a memory address or a jump's target depends on a secret"),
}


def for_valgrind(code: Implementation, setup: Setup) -> tuple[Implementation, Setup]:
    if code.outside:
        raise UsageError("a folder is audited in the simulator; choose a Cortex-M target")
    if shutil.which("valgrind") is None:
        raise UsageError("auditing a host build needs valgrind, which is not on the PATH")
    code = code.extended(
        sources=[firmware_root() / "audit" / "valgrind.c"],
        functions=[_GO_BETWEEN],
        # Valgrind cannot read all of Clang's DWARF 5, and the bundled Clang has its own headers.
        flags=["-DPQKIT_VALGRIND", "-gdwarf-4", "-idirafter", str(_include_folder())],
    )
    target = setup.platform.target
    plain = target.model_copy(update={"flags": (*target.flags, "-DPQKIT_HARNESS_PLAIN")})
    return code, replace(setup, platform=replace(setup.platform, target=plain))


def _include_folder() -> Path:
    return Path(shutil.which("valgrind") or "").resolve().parent.parent / "include"


class WatchedHost(WatchingDevice, NativeDevice):
    def __init__(self, image: Image, budget: int):
        self._folder = tempfile.TemporaryDirectory()
        self._errors = Path(self._folder.name, "errors.xml")
        self._errors_seen = 0
        super().__init__(image, budget)
        symbols = Program(image.path).symbols
        load_offset = self.mailbox_address - symbols["pqkit_mailbox"]
        self._go_between = symbols[_GO_BETWEEN] + load_offset
        self._control = symbols["pqkit_watched_call"] + load_offset

    def command(self) -> list[str | Path]:
        errors = str(self._errors).replace("%", "%%")
        return ["valgrind", *_OPTIONS, f"--xml-file={errors}", self.image.path]

    def accept(self, allowed: AllowFile) -> None:
        if any(entry.argument for entry in allowed.public):
            raise UsageError("under Valgrind, an allow file cannot make an argument public")

    def serve(self) -> Cost:
        if (watch := self.watch) is None:
            return super().serve()
        request = Mailbox.read(self)
        spans = [word for each in watch.operands for word in (each.address(request), each.size)]
        spans += [0] * (2 * ARGUMENT_COUNT - len(spans))
        head = struct.pack(f"{2 + len(spans)}P", request.function, len(watch.operands), *spans)
        masks = b"".join(o.secret.mask if o.secret else bytes(o.size) for o in watch.operands)
        self.write(self._control, head + masks)
        request._replace(function=self._go_between).write(self)
        try:
            cost = super().serve()
        finally:
            watch.sightings += self._new_sightings(watch)
        after = io.BytesIO(self.read(self._control + len(head), len(masks)))
        watch.secrecy = {each.position: after.read(each.size) for each in watch.operands}
        return cost

    def close(self) -> None:
        super().close()
        self._folder.cleanup()

    def _new_sightings(self, watch: Watch) -> Iterator[Sighting]:
        """The document is unfinished while the program runs, but each error in it is whole."""
        # Before the go-between first speaks, the errors are those of the harness.
        _, spoken, document = self._errors.read_bytes().partition(b"<clientmsg>")
        if not spoken:
            raise DeviceError("Valgrind's report does not show that it watched the call")
        errors = re.findall(rb"<error>.*?</error>", document, re.DOTALL)
        new, self._errors_seen = errors[self._errors_seen :], len(errors)
        sources = dict.fromkeys(each.secret.source for each in watch.operands if each.secret)
        for error in map(ElementTree.fromstring, new):
            stack = list(map(_place, error.iterfind("stack[1]/frame")))
            names = [place.function for place in stack]
            if _GO_BETWEEN in names[1:]:
                stack = stack[: names.index(_GO_BETWEEN, 1)]
            own = [each for each in stack if _is_audited(each)] or stack
            found = Sighting("memory", "", own[0], tuple(own[1:]))
            use = _SECRET_USES.get(error.findtext("kind", ""))
            if use and "client request" in error.findtext("auxwhat", ""):
                yield replace(found, kind=use[0], message=use[1], origin=" or ".join(sources))
            else:
                what = "uses uninitialised memory" if use else "reaches outside its buffers"
                yield replace(found, message=what, detail=error.findtext("what"))


def _is_audited(place: Place) -> bool:
    """Not the C library's, Valgrind's replacement for that, or the harness's."""
    return place.file is not None and not is_supplied(place.file, outside=False)


def _place(frame: ElementTree.Element) -> Place:
    function = plain_name(frame.findtext("fn") or frame.findtext("ip", "?"))
    file, line = frame.findtext("file"), frame.findtext("line")
    if file is None or line is None:
        return Place(function, None, None)
    return Place(function, str(Path(frame.findtext("dir", ""), file)), int(line))
