"""What would raise an exception on a real core stops the run, at the guilty instruction."""

import pytest

from pqkit.simulator import Breakpoint, Fault, FaultKind

from .oracle import read_machine
from .support import FLASH, RAM, SLOW_RAM, STACK_TOP, UNMAPPED, assemble, load, start

CCR = 0xE000_ED14
END_OF_RAM = SLOW_RAM.base + SLOW_RAM.size


def assert_faults(machine, kind, address):
    """The first instruction must fault and leave no trace."""

    def snapshot():
        memory = [machine.read(bank.base, bank.size) for bank in (RAM, SLOW_RAM)]
        return read_machine(machine), memory, machine.cycles, machine.instructions

    before = snapshot()
    assert machine.run(10) == Fault(kind, FLASH.base, address)
    assert snapshot() == before


@pytest.mark.parametrize(
    "text",
    [
        "ldm r0!, {r1, r2}",
        "stm r0!, {r1, r2}",
        "ldrd r1, r2, [r0]",
        "strd r1, r2, [r0], #8",
        "vldr s0, [r0]",
        "vstr d0, [r0]",
        "vldm r0, {s0-s3}",
        "ldrex r1, [r0]",
        "strex r2, r1, [r0]",
        "ldr pc, [r0]",
    ],
)
@pytest.mark.parametrize("offset", [1, 2])
def test_misaligned(text, offset):
    assert_faults(start(text, r0=RAM.base + offset), FaultKind.MISALIGNED, RAM.base + offset)


@pytest.mark.parametrize("text", ["ldm r0, {r1, r2}", "vldr s0, [r0]"])
def test_misaligned_after_an_aligned_pass(text):
    machine = start(f"1: {text}; adds r0, #2; b 1b", r0=RAM.base)
    assert machine.run(100) == Fault(FaultKind.MISALIGNED, FLASH.base, RAM.base + 2)
    assert machine.instructions == 3


@pytest.mark.parametrize(
    ("text", "r0", "kind", "address"),
    [
        ("ldr r1, [r0]", UNMAPPED, FaultKind.UNMAPPED, UNMAPPED),
        ("strb r1, [r0]", 0, FaultKind.UNMAPPED, 0),
        ("ldr r1, [r0]", END_OF_RAM - 2, FaultKind.UNMAPPED, END_OF_RAM),
        ("stm r0!, {r0-r3}", END_OF_RAM - 8, FaultKind.UNMAPPED, END_OF_RAM),
        ("ldr r1, [r0]", 0xFFFF_FFFE, FaultKind.UNMAPPED, 0xFFFF_FFFE),
        ("ldr r1, [r0]", 0xE000_E010, FaultKind.UNMAPPED, 0xE000_E010),
        ("str r1, [r0]", FLASH.base + 64, FaultKind.READ_ONLY, FLASH.base + 64),
        ("strd r1, r2, [r0]", FLASH.base, FaultKind.READ_ONLY, FLASH.base),
        ("bx r0", FLASH.base, FaultKind.THUMB_BIT, FLASH.base),
        ("blx r0", RAM.base, FaultKind.THUMB_BIT, RAM.base),
        ("ldm r0!, {r1, pc}", RAM.base, FaultKind.THUMB_BIT, 0),
        ("ldr pc, [r0], #4", RAM.base, FaultKind.THUMB_BIT, 0),
        ("svc #1", 0, FaultKind.SUPERVISOR_CALL, FLASH.base),
    ],
)
def test_fault(text, r0, kind, address):
    assert_faults(start(text, r0=r0), kind, address)


@pytest.mark.parametrize(
    "text",
    [
        "udf #0",
        "udf.w #0",
        ".inst.w 0xee300b00 @ vadd.f64",
        ".inst.w 0xfe800a00 @ vmaxnm, of FPv5",
        ".inst.w 0xee000f10 @ mcr p15",
        ".inst.w 0xf000e800 @ blx to Arm state",
        ".inst.w 0xe8d00faf @ lda, of ARMv8-M",
        ".inst.w 0xfba00000 @ umull with one register for both halves",
        ".inst.w 0xf8500b04 @ ldr r0, [r0], #4",
        ".inst.n 0xbf50 @ an unallocated hint",
    ],
)
def test_undefined(text):
    assert_faults(start(text), FaultKind.UNDEFINED, FLASH.base)


def test_branch_inside_an_it_block_is_undefined():
    machine = start(".inst.n 0xbf1c, 0x4770 @ itt ne; bxne lr")
    assert machine.run() == Fault(FaultKind.UNDEFINED, FLASH.base + 2, FLASH.base + 2)


def test_skipped_instruction_does_not_fault():
    assert isinstance(start("it eq; ldreq r0, [r0]", r0=UNMAPPED).run(), Breakpoint)


def test_fetch_from_nowhere():
    assert start("bx r0", r0=UNMAPPED | 1).run() == Fault(FaultKind.UNMAPPED, UNMAPPED, UNMAPPED)


def test_instruction_cut_off_by_the_end_of_memory():
    machine = start("bx r0", r0=END_OF_RAM - 3)
    machine.write(END_OF_RAM - 2, b"\x00\xf0")
    assert machine.run() == Fault(FaultKind.UNMAPPED, END_OF_RAM - 2, END_OF_RAM)


def test_reset_vector_without_thumb_bit():
    machine = load(assemble(f".word {STACK_TOP}, {FLASH.base + 8}; nop"))
    machine.reset(FLASH.base)
    assert machine.run() == Fault(FaultKind.THUMB_BIT, FLASH.base + 8, FLASH.base + 8)


@pytest.mark.parametrize("text", ["vmov s0, r0", "vpush {s0}", "vmrs r0, fpscr"])
def test_fpu_off_or_absent(text):
    assert_faults(start(text, cpacr=0), FaultKind.FPU_OFF, FLASH.base)
    assert_faults(load(assemble(text), fpu=False), FaultKind.FPU_OFF, FLASH.base)


@pytest.mark.parametrize(
    "text",
    [
        "push {r0-r3}",
        "vpush {s0-s3}",
        "sub sp, #16",
        "str r0, [sp, #-16]!",
        "strd r0, r1, [sp, #-16]!",
        "mov sp, r0",
        "msr msp, r0",
        "ldr sp, [r1]",
    ],
)
def test_stack_overflow(text):
    machine = start(text, r0=STACK_TOP - 16, r1=RAM.base)
    machine.write_word(RAM.base, STACK_TOP - 16)
    machine.stack_limit = STACK_TOP - 12
    assert_faults(machine, FaultKind.STACK_OVERFLOW, STACK_TOP - 16)

    machine.stack_limit = STACK_TOP - 16
    assert isinstance(machine.run(), Breakpoint)
    assert machine.lowest_sp == STACK_TOP - 16


def test_runaway_recursion_overflows_rather_than_leaves_memory():
    machine = start("1: push {r0, lr}; bl 1b")
    machine.stack_limit = RAM.base
    assert machine.run() == Fault(FaultKind.STACK_OVERFLOW, FLASH.base, RAM.base - 8)


@pytest.mark.parametrize(
    ("trap", "text", "fault"),
    [
        (8, "ldrh r3, [r2, #1]", Fault(FaultKind.MISALIGNED, FLASH.base + 2, RAM.base + 1)),
        (16, "udiv r3, r2, r7", Fault(FaultKind.DIVIDE_BY_ZERO, FLASH.base + 2, FLASH.base + 2)),
    ],
)
def test_traps_that_ccr_enables(trap, text, fault):
    program = f"str r1, [r0]; {text}"
    assert isinstance(start(program, r0=CCR, r1=0, r2=RAM.base).run(), Breakpoint)
    assert start(program, r0=CCR, r1=trap, r2=RAM.base).run() == fault


def test_fault_reads_well():
    fault = Fault(FaultKind.READ_ONLY, 0x0800_0010, 0x0800_0400)
    assert str(fault) == "write to flash (address 0x08000400) at pc 0x08000010"
