"""System and special registers, exclusives, and code that changes."""

import pytest

from pqkit.simulator import Breakpoint, Fault, FaultKind, Returned

from .support import FLASH, RAM, SLOW_RAM, STACK_TOP, assemble, load, start

START_COUNTER = """
    ldr r0, =0xE000EDFC; mov r1, #1 << 24; str r1, [r0]
    ldr r0, =0xE0001000; movs r1, #1; str r1, [r0]
"""


def finish(text, names, **registers):
    machine = start(text, **registers)
    assert isinstance(machine.run(100_000), Breakpoint)
    return [machine.register(name) for name in names.split()]


def test_reset_follows_the_vector_table_and_turns_the_fpu_off():
    program = assemble(f"""
        .word {STACK_TOP}, entry + 1
        entry: ldr r0, =0xE000ED08; ldr r4, [r0]; ldr r5, [r0, #12]; ldr r6, [r0, #0x80]; bkpt
        use: vmov s0, r4; bkpt
        mov r1, #0xF << 20; str r1, [r0, #0x80]; dsb; isb; b use
    """)
    use = program.symbols["use"]
    machine = load(program)
    machine.reset(FLASH.base)
    machine.run()
    expected = [STACK_TOP, FLASH.base, 0x200, 0]
    assert [machine.register(name) for name in ("sp", "r4", "r5", "r6")] == expected
    assert machine.run() == Fault(FaultKind.FPU_OFF, use, use)

    machine.set_register("pc", use + 6)
    assert machine.run() == Breakpoint(use + 4, 0)
    assert machine.register("s0") == FLASH.base


@pytest.mark.parametrize("initial", [0, 0xFFFF_FF00])
def test_cycle_counter_is_exact_even_across_its_wrap(initial):
    first, second = finish(
        f"""{START_COUNTER}
        str r7, [r0, #4]; .p2align 2; mov.w r2, #100
        ldr.w r4, [r0, #4]; 1: subs r2, #1; bne 1b; ldr r5, [r0, #4]""",
        "r4 r5",
        r7=initial,
    )
    assert 0 < first - initial < 5
    assert (second - first) % 2**32 == 2 + 100 * 3 - 1


@pytest.mark.parametrize("stop", ["str r7, [r0]", "ldr r1, =0xE000EDFC; str r7, [r1]"])
def test_cycle_counter_needs_both_enables(stop):
    text = f"{START_COUNTER} {stop}; ldr r4, [r0, #4]; nop; nop; ldr r5, [r0, #4]"
    first, second = finish(text, "r4 r5")
    assert first == second > 0


def test_interrupt_masks():
    text = """
        cpsid if; mrs r0, primask; mrs r1, faultmask; cpsie i; mrs r2, primask
        movs r7, #0x4F; msr basepri, r7; movs r7, #0x80; msr basepri_max, r7; mrs r3, basepri
        movs r7, #0x20; msr basepri_max, r7; mrs r4, basepri; mrs r5, ipsr
    """
    assert finish(text, "r0 r1 r2 r3 r4 r5", r5=9) == [1, 1, 0, 0x40, 0x20, 0]


def test_process_stack():
    text = "msr psp, r0; movs r1, #2; msr control, r1; push {r0}; mrs r2, msp; mrs r3, psp"
    top = RAM.base + 64
    assert finish(text, "sp r2 r3", r0=top) == [top - 4, STACK_TOP, top - 4]


def test_unprivileged_code_cannot_reach_the_system():
    machine = start(
        "msr control, r1; msr control, r7; mrs r2, control; mrs r3, msp; ldr r4, [r0]",
        r0=0xE000_ED08,
        r1=1,
        r3=9,
    )
    assert machine.run() == Fault(FaultKind.UNMAPPED, FLASH.base + 16, 0xE000_ED08)
    assert (machine.register("r2"), machine.register("r3")) == (1, 0)


@pytest.mark.parametrize(("suffix", "stored"), [("", 0x1234_5678), ("h", 0x5678), ("b", 0x78)])
def test_exclusive_store_needs_a_fresh_exclusive_load(suffix, stored):
    text = f"""
        strex{suffix} r2, r7, [r0]
        ldrex{suffix} r6, [r0]; strex{suffix} r3, r1, [r0]; strex{suffix} r4, r7, [r0]
        ldrex{suffix} r6, [r0]; clrex; strex{suffix} r5, r7, [r0]; ldr r6, [r0]
    """
    results = finish(text, "r2 r3 r4 r5 r6", r0=RAM.base, r1=0x1234_5678, r7=-1)
    assert results == [1, 0, 1, 1, stored]


def test_hints_do_not_wait():
    assert finish("wfi; wfe; sev; yield; wfi.w; dbg #0; pld [r0]; movs r1, #1", "r1") == [1]


@pytest.mark.parametrize(("addend", "result", "q"), [(0, 0x8000_0000, 1), (-1, 0x7FFF_FFFF, 0)])
def test_smlad_overflows_only_if_the_whole_sum_does(addend, result, q):
    total, xpsr = finish("smlad r0, r1, r1, r2", "r0 xpsr", r1=0x8000_8000, r2=addend)
    assert (total, xpsr >> 27 & 1) == (result, q)


def test_reads_of_pc():
    text = "mov r0, pc; add r1, pc; add pc, r2; udf #0; udf #0; adr r3, 1f; .p2align 2; 1:"
    expected = [FLASH.base + 4, FLASH.base + 7, FLASH.base + 12]
    assert finish(text, "r0 r1 r3", r1=1, r2=2) == expected


def test_access_may_span_two_regions():
    text = "stm r0, {r1, r2}; ldr r3, [r0, #2]"
    assert finish(text, "r3", r0=SLOW_RAM.base - 4, r1=0x2211_0000, r2=0x4433) == [0x4433_2211]


def in_ram(text):
    machine = start("nop")
    ((_, code),) = assemble(text).segments()
    machine.write(RAM.base, code)
    return machine


def test_code_rewritten_by_the_host():
    machine = in_ram("movs r0, #1; bx lr")
    assert machine.call(RAM.base) == Returned(1)
    machine.write(RAM.base, b"\x02")
    assert machine.call(RAM.base) == Returned(2)


def test_code_rewrites_its_next_instruction_again_and_again():
    machine = in_ram("""
        movs r0, #0; adr r2, 2f; nop
        1: strb r1, [r2]; 2: adds r0, #0; subs r1, #1; bne 1b; bx lr
    """)
    assert machine.call(RAM.base, 0, 10) == Returned(55)


def test_rewritten_code_is_timed_anew():
    machine = in_ram("mov r0, r0; bx lr")
    machine.call(RAM.base, RAM.base)
    assert machine.cycles == 3
    machine.write(RAM.base, b"\x00\x68")  # ldr r0, [r0]
    machine.call(RAM.base, RAM.base)
    assert machine.cycles == 3 + 4
