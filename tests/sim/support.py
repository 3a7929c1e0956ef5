"""Builds small programs for the simulator, and loads them."""

import functools
import tempfile
from pathlib import Path

from pqkit.build import Program
from pqkit.build.process import run_tool
from pqkit.build.toolchain import arm_toolchain
from pqkit.simulator import Machine, Region, library

FLASH = Region("flash", 0x0800_0000, 0x10_0000, writable=False)
RAM = Region("ram", 0x2000_0000, 0x2_0000, writable=True)
SLOW_RAM = Region("slow ram", 0x2002_0000, 0x1_0000, writable=True, slow=True)
REGIONS = (FLASH, RAM, SLOW_RAM)
STACK_TOP = RAM.base + RAM.size
UNMAPPED = 0x6000_0000

PROGRAMS = Path(__file__).parent / "programs"
_CORE = ("-mcpu=cortex-m4", "-mthumb")


def compile_program(source, cc="clang", float_abi="hard", flags=()):
    toolchain = arm_toolchain(cc)
    fpu = () if float_abi == "soft" else ("-mfpu=fpv4-sp-d16",)
    target = (*_CORE, *fpu, f"-mfloat-abi={float_abi}")
    # GCC's support library brings software floating point, in hand-written assembly.
    before, after = ((), ()) if toolchain.is_clang else ((*target, "-nostdlib"), ("-lgcc",))
    with tempfile.TemporaryDirectory() as folder:
        unlinked, linked = Path(folder, "program.o"), Path(folder, "program.elf")
        run_tool([*toolchain.compile, *target, *flags, "-c", source, "-o", unlinked], "compiling")
        script = ("-T", PROGRAMS / "flash.ld")
        run_tool([*toolchain.link, *before, *script, unlinked, *after, "-o", linked], "linking")
        return Program(linked)


@functools.cache
def assemble(text):
    """Places `text` at the start of flash. Semicolons separate instructions."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "program.s")
        source.write_text(f".syntax unified\n.thumb\n.text\n.p2align 2\n{text}\n")
        return compile_program(source)


def load(program, **options):
    """A machine about to run from the start of flash, with a stack and with the FPU on."""
    machine = Machine(REGIONS, **options)
    for address, data in program.segments():
        machine.write(address, data)
    machine.set_register("sp", STACK_TOP)
    machine.set_register("pc", FLASH.base)
    machine.enable_fpu()
    return machine


def start(text, **registers):
    """A machine about to run `text`, which is followed by a breakpoint."""
    machine = load(assemble(f"{text}\nbkpt"))
    for name, value in registers.items():
        machine.set_register(name, value)
    return machine


def break_simulator(monkeypatch, folder, file, right, wrong):
    """From now on, machines come from a build with `wrong` in place of `right`."""
    include = f'#include "{file}"'
    (original,) = (p for p in library.sources() if p.match(file) or include in p.read_text())
    text = original.read_text()
    if include in text:
        text = text.replace(include, original.with_name(Path(file).name).read_text())
    assert text.count(right) == 1
    planted = folder / original.name
    planted.write_text(text.replace(right, wrong))
    faulty = library.build([planted if path == original else path for path in library.sources()])
    monkeypatch.setattr(library, "load", lambda: faulty)
