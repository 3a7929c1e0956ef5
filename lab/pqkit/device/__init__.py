"""Runs images. A device moves bytes and resumes the harness; a session makes calls through one."""

from pqkit.catalog import Target
from pqkit.device.base import DEFAULT_BUDGET, Cost, Device
from pqkit.device.emulated import EmulatedDevice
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
from pqkit.device.traced import TracedDevice
from pqkit.errors import UsageError
from pqkit.names import choose

__all__ = [
    "DEFAULT_BUDGET",
    "Address",
    "Argument",
    "Cost",
    "Device",
    "EmulatedDevice",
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
    "TracedDevice",
    "Workspace",
    "device_for",
    "device_named",
]

# A target's own device is the first of these that can run it.
_DEVICES: tuple[type[Device], ...] = (
    QemuDevice,
    SimDevice,
    NativeDevice,
    EmulatedDevice,
    GdbDevice,
)


def device_named(name: str) -> type[Device]:
    """Of the two that are called qemu, the one for Cortex-M."""
    name = choose("device", name, dict.fromkeys(device.name for device in _DEVICES))
    return next(device for device in _DEVICES if device.name == name)


def device_for(target: Target, name: str | None = None) -> type[Device]:
    """The named device, or the first that can run the target."""
    able = [device for device in _DEVICES if device.runs(target)]
    name = device_named(name).name if name else able[0].name
    for device in able:
        if device.name == name:
            return device
    names = " or ".join(each.name for each in able)
    raise UsageError(f"device {name} cannot run target {target.name}; use {names}")
