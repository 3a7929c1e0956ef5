"""Places a program's loads and stores for the Cortex-M4, and writes it out as a function.

A run of loads costs one cycle more than it has loads, unless a store follows at once, and a load
straight after a store waits a cycle. So accesses go in groups: some loads, then a store.
"""

from collections import defaultdict
from itertools import pairwise

from tools.multiprecision.allocation import REGISTERS, STACK, Instruction, allocate
from tools.multiprecision.program import Program

INCLUDE = '#include "common/armv7em/function.inc"\n'
_LOW = REGISTERS[:8]
_CALLEE_SAVED = (*REGISTERS[4:12], "lr")

Graph = dict[Instruction, list[Instruction]]


def _successors(code: list[Instruction]) -> Graph:
    """What must follow each instruction. Two pointers are either equal or far apart, so accesses
    outside the stack can meet only at the same offset."""
    after: Graph = {each: [] for each in code}
    writer: dict[object, Instruction] = {}
    readers: dict[object, list[Instruction]] = defaultdict(list)
    for each in code:
        place = (each.spilled is None, each.offset)
        reads = [*each.reads, *([place] if each.kind == "load" else [])]
        writes = [*each.writes, *([place] if each.kind == "store" else [])]
        before = [writer[name] for name in reads + writes if name in writer]
        before += [reader for name in writes for reader in readers.pop(name, [])]
        for earlier in dict.fromkeys(before):
            after[earlier].append(each)
        for name in reads:
            readers[name].append(each)
        writer.update(dict.fromkeys(writes, each))
    return after


def _deadlines(code: list[Instruction], after: Graph) -> dict[Instruction, int]:
    """The number of the computation that each instruction should precede. What a load waits for
    should come a computation earlier than the load."""
    computations = [each for each in code if each.kind == "compute"]
    deadline = {each: index for index, each in enumerate(computations)}
    for each in reversed(code):
        if each.kind != "compute":
            limits = (deadline[later] - (later.kind == "load") for later in after[each])
            deadline[each] = min(limits, default=len(computations))
    return deadline


def _gather_accesses(code: list[Instruction]) -> list[Instruction]:
    after = _successors(code)
    deadline = _deadlines(code, after)
    waits = dict.fromkeys(code, 0)
    for each in code:
        for later in after[each]:
            waits[later] += 1
    ready = [each for each in code if each.kind != "compute" and not waits[each]]
    placed: list[Instruction] = []

    def place(group: list[Instruction]) -> None:
        for each in group:
            placed.append(each)
            if each.kind != "compute":
                ready.remove(each)
            for later in after[each]:
                waits[later] -= 1
                if not waits[later] and later.kind != "compute":
                    ready.append(later)

    def place_group(now: int) -> None:
        ready.sort(key=deadline.__getitem__)
        loads = [each for each in ready if each.kind == "load"]
        place(loads)
        stores = [each for each in ready if each.kind == "store"]
        place([each for each in stores if deadline[each] <= now] or stores[: bool(loads)])

    for now, computation in enumerate(each for each in code if each.kind == "compute"):
        if any(deadline[each] <= now for each in ready):
            place_group(now)
        while waits[computation]:
            place_group(now)
        place([computation])
    while ready:
        place_group(len(code))
    return placed


def _has_short_form(each: Instruction) -> bool:
    if each.kind == "compute" or (each.writes or each.reads)[0] not in _LOW:
        return False
    return each.reads[-1] == STACK or (each.reads[-1] in _LOW and each.offset < 128)


def _lines(code: list[Instruction]) -> list[str]:
    """16-bit forms are used only in pairs, so that no instruction straddles two words."""
    short: set[Instruction] = set()
    for first, second in pairwise(code):
        if first not in short and _has_short_form(first) and _has_short_form(second):
            short |= {first, second}
    return [
        each.text
        or f"{'ldr' if each.writes else 'str'}{'' if each in short else '.w'} "
        f"{(each.writes or each.reads)[0]}, [{each.reads[-1]}, #{each.offset}]"
        for each in code
    ]


def function(name: str, parameters: str, program: Program, registers: int = len(REGISTERS)) -> str:
    """A function under the platform's calling convention. A short one gains by using, and so
    saving, fewer registers."""
    code, frame = allocate(program, registers)
    written = {register for each in code for register in each.writes}
    saved = ", ".join(each for each in _CALLEE_SAVED if each in written or each == "lr")
    body = _lines(_gather_accesses(code))
    if frame:
        body = [f"sub.w sp, sp, #{frame}", *body, f"add sp, #{frame}"]
    body = [f"push.w {{{saved}}}", *body, f"pop {{{saved.replace('lr', 'pc')}}}"]
    return (
        f"\n@ void {name}({parameters})\n"
        f"@ uses:   {frame + 4 * len(saved.split())} bytes of stack, no FPU\n"
        "@ timing: no branch, and no address that depends on the numbers\n"
        f"function {name}\n" + "".join(f"    {line}\n" for line in body) + f"end {name}\n"
    )
