"""The fields of SIKE. lib/research/sike/kernels.h has the contracts."""

from functools import partial

from tools.multiprecision import arithmetic
from tools.multiprecision.assembly import INCLUDE, function
from tools.multiprecision.program import Program, constant, number_at, words_of
from tools.sike.sets import ParameterSet


def _multiply_add(length: int) -> Program:
    program = Program.taking(4)
    _, a, b, addend = program.arguments
    operands = number_at(a, length), number_at(b, length), number_at(addend, 2 * length)
    arithmetic.multiply(program, *operands, program.store_result)
    return program


def _square(length: int) -> Program:
    program = Program.taking(2)
    arithmetic.square(program, number_at(program.arguments[1], length), program.store_result)
    return program


def _reduce(length: int, table: str, table_length: int) -> Program:
    program = Program.taking(2)
    wide = number_at(program.arguments[1], 2 * length)
    upper = number_at(constant(table), table_length)
    arithmetic.montgomery_reduce(program, wide, upper, program.store_result)
    return program


def _sum(length: int, prime: int, *, subtract: bool) -> Program:
    program = Program.taking(3)
    a, b = (number_at(pointer, length) for pointer in program.arguments[1:])
    arithmetic.modular_sum(program, a, b, prime, program.store_result, subtract=subtract)
    return program


def source(parameters: ParameterSet) -> str:
    prefix, prime, length = f"pqkit_{parameters.name}", parameters.prime, parameters.words
    table = f"{prefix}_upper_words"
    upper = words_of(prime + 1, length)[arithmetic.zero_words(prime) :]
    unary = "limb *out, const limb *a"
    binary = f"{unary}, const limb *b"
    modular = partial(_sum, length, prime)
    return "".join(
        [
            INCLUDE,
            f"\n@ p + 1, without its zero words\ntable {table}\n",
            *(f"    .word 0x{word:08X}\n" for word in upper),
            f"end {table}\n",
            function(f"{prefix}_multiply_add", f"{binary}, const limb *c", _multiply_add(length)),
            function(f"{prefix}_square", unary, _square(length)),
            function(f"{prefix}_reduce", unary, _reduce(length, table, len(upper))),
            function(f"{prefix}_add", binary, modular(subtract=False), registers=11),
            function(f"{prefix}_subtract", binary, modular(subtract=True), registers=11),
        ]
    )
