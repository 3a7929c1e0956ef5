"""The profile's two views, its windows, and its idea of the call stack."""

import pytest

from pqkit.simulator import AddressCost, BetweenCounterReads, Breakpoint, InsideCall, Returned

from .support import FLASH, SLOW_RAM, assemble, load, start
from .test_system import START_COUNTER


def profile_of(text, functions, window=None):
    """The machine, its profile, and the stacks as strings of function names."""
    program = assemble(text)
    names = {program.symbols[name]: name for name in functions.split()}
    machine = load(program)
    if isinstance(window, str):
        window = InsideCall(program.symbols[window] | 1)
    machine.start_profile(window, names)
    assert isinstance(machine.run(100_000), Breakpoint)
    profile = machine.stop_profile()
    assert sum(profile.stacks.values()) == profile.cycles
    stacks = {" ".join(map(names.get, path)): cost for path, cost in profile.stacks.items()}
    return machine, profile, stacks


def test_addresses_show_stalls_apart():
    text = "1: adds r0, #4; ldr r1, [r0]; ldr r2, [r0]; str r2, [r0]; subs r3, #1; bne 1b"
    machine = start(text, r0=SLOW_RAM.base, r3=10)
    machine.start_profile()
    machine.run()
    profile = machine.stop_profile()
    assert list(profile.addresses.values()) == [
        AddressCost(10, 10, 0),
        AddressCost(10, 40, 20),  # waits for its address, then for the bank
        AddressCost(10, 10, 0),
        AddressCost(10, 0, 0),
        AddressCost(10, 10, 0),
        AddressCost(10, 19, 0),
        AddressCost(1, 1, 0),
    ]
    assert (profile.cycles, profile.instructions) == (machine.cycles, machine.instructions)


CALLS = """
    main: bl outer; bl leaf; bkpt; .p2align 2
    outer: push {r4, lr}; nop; bl leaf; bl jumper; pop {r4, pc}; .p2align 2
    jumper: nop; b leaf
    leaf: nop; bx lr
"""


def test_tail_call_appears_under_the_function_that_jumped():
    _, profile, stacks = profile_of(CALLS, "main outer jumper leaf")
    assert stacks == {
        "main": 5,
        "main leaf": 3,
        "main outer": 14,
        "main outer leaf": 3,
        "main outer jumper": 3,
        "main outer jumper leaf": 3,
    }
    assert sorted(profile.calls.values()) == [1, 1, 3]


@pytest.mark.parametrize(("function", "cycles"), [("outer", 23), ("jumper", 6), ("leaf", 9)])
def test_window_inside_a_call(function, cycles):
    _, profile, stacks = profile_of(CALLS, "main outer jumper leaf", function)
    assert profile.cycles == cycles
    assert all(function in stack for stack in stacks)


def test_window_between_counter_reads_equals_what_the_program_measured():
    text = f"""
        main: {START_COUNTER}
        bl work; ldr r4, [r0, #4]; bl work; ldr r5, [r0, #4]; bl work; bkpt
        work: movs r2, #9; 1: subs r2, #1; bne 1b; bx lr
    """
    machine, profile, _ = profile_of(text, "main work", BetweenCounterReads())
    assert profile.cycles == machine.register("r5") - machine.register("r4")
    assert list(profile.calls.values()) == [1]


def test_functions_that_jump_to_each_other_do_not_deepen_the_stack():
    text = """
        main: movs r0, #200; bl ping; bkpt
        ping: subs r0, #1; bne pong; bx lr
        pong: b ping
    """
    assert set(profile_of(text, "main ping pong")[2]) == {"main", "main ping", "main ping pong"}


@pytest.mark.parametrize("depth", [3, 3000])
def test_recursion_unwinds(depth):
    text = f"""
        main: movw r0, #{depth}; bl down; bl leaf; bkpt
        down: push {{lr}}; subs r0, #1; beq 1f; bl down; 1: pop {{pc}}
        leaf: bx lr
    """
    stacks = profile_of(text, "main down leaf")[2]
    assert "main leaf" in stacks
    assert max(stack.count("down") for stack in stacks) == min(depth, 1023)


def test_call_that_never_returns_is_unwound_by_an_outer_return():
    text = """
        main: bl outer; bl leaf; bkpt
        outer: push {lr}; bl far; udf #0
        far: pop {pc}
        leaf: bx lr
    """
    assert "main leaf" in profile_of(text, "main outer far leaf")[2]


def test_calls_from_the_host():
    machine = load(assemble("bkpt; bkpt; nop; bx lr"))
    function = FLASH.base + 4
    machine.start_profile(InsideCall(function))
    assert [machine.call(function, 1), machine.call(function, 2)] == [Returned(1), Returned(2)]
    profile = machine.stop_profile()
    assert (profile.stacks, profile.calls) == ({(FLASH.base, function): 6}, {function: 2})
