"""Runs images. A device moves bytes and resumes the harness; a session makes calls through one."""

from pqkit.catalog import Target
from pqkit.device.base import DEFAULT_BUDGET, Cost, Device
from pqkit.device.gdb import GdbDevice, Server
from pqkit.device.native import NativeDevice
from pqkit.device.qemu import QemuDevice
from pqkit.device.session import (
    Address,
    Argument,
    In,
    InOut,
    Out,
    Reply,
    Rng,
    SameAs,
    Session,
    Workspace,
)
from pqkit.device.sim import SimDevice
from pqkit.errors import UsageError
from pqkit.names import choose

__all__ = [
    "DEFAULT_BUDGET",
    "Address",
    "Argument",
    "Cost",
    "Device",
    "GdbDevice",
    "In",
    "InOut",
    "NativeDevice",
    "Out",
    "QemuDevice",
    "Reply",
    "Rng",
    "SameAs",
    "Server",
    "Session",
    "SimDevice",
    "Workspace",
    "device_for",
    "device_named",
]

# A target's own device is the first of these that can run it.
_DEVICES: tuple[type[Device], ...] = (QemuDevice, SimDevice, NativeDevice, GdbDevice)


def device_named(name: str) -> type[Device]:
    by_name = {device.name: device for device in _DEVICES}
    return by_name[choose("device", name, by_name)]


def device_for(target: Target, name: str | None = None) -> type[Device]:
    """The named device, or the first that can run the target."""
    able = [device for device in _DEVICES if device.runs(target)]
    device = device_named(name) if name else able[0]
    if device not in able:
        names = " or ".join(each.name for each in able)
        raise UsageError(f"device {device.name} cannot run target {target.name}; use {names}")
    return device
