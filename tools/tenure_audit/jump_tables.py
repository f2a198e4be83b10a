"""Where a `switch` or a computed `goto` can go."""

from collections.abc import Iterator
from itertools import count, takewhile

from .program import Function, Program
from .thumb import Instruction

# GCC's helpers for Cortex-M0 read a table after the call: bytes in an entry, and its signedness.
CASE_HELPERS = {"__gnu_thumb1_case_uqi": (1, False), "__gnu_thumb1_case_sqi": (1, True),
                "__gnu_thumb1_case_uhi": (2, False), "__gnu_thumb1_case_shi": (2, True),
                "__gnu_thumb1_case_si": (4, True)}


def switch_targets(program: Program, function: Function, jump: Instruction) -> set[int]:
    """Empty unless the instruction jumps through a table."""
    after = jump.address + 4
    if jump.name in ("tbb", "tbh"):
        targets = _offsets(program, function, after, after, 1 if jump.name == "tbb" else 2)
    elif jump.name == "bl" and jump.target in program.functions:
        helper = program.behind_veneer(program.functions[jump.target]).name
        if helper not in CASE_HELPERS:
            return set()
        size, signed = CASE_HELPERS[helper]
        table = after + -after % size
        targets = _offsets(program, function, table, table, size, signed)
    elif jump.name == "add" and jump.operands[0] == "pc":
        loads = [i.name for i in function.instructions.values()
                 if i.address < jump.address and i.name in ("ldrb", "ldrh")]
        targets = _offsets(program, function, after & ~3, after, 2 if loads[-1:] == ["ldrh"] else 1)
    elif _is_indirect(jump):
        targets = _addresses(program, function, jump)
    else:
        return set()
    return set(targets) & function.instructions.keys()


def _is_indirect(jump: Instruction) -> bool:
    if jump.name == "bx":
        return jump.operands != ["lr"]
    return (jump.name in ("mov", "ldr") and jump.operands[0] == "pc"
            and not jump.operands[1].startswith(("lr", "[sp")))


def _offsets(program: Program, function: Function, table: int, base: int, size: int,
             signed: bool = False) -> Iterator[int]:
    for entry in range(table, function.end, size):
        if entry in function.instructions or entry in function.literals:
            return
        offset = int.from_bytes(program.image.read(entry, entry + size), "little", signed=signed)
        target = base + offset * (1 if size == 4 else 2)
        if table <= target <= entry:  # Padding, which objdump shows as more of the table.
            return
        yield target


def _addresses(program: Program, function: Function, jump: Instruction) -> Iterator[int]:
    """The table follows the jump, or the function loads its address."""
    inline = {jump.address + 2 + 3 & ~3, jump.address + 4 + 3 & ~3}
    for table in inline | program.constants(function):
        words = (program.image.word(entry) & ~1 for entry in count(table, 4))
        yield from takewhile(lambda to: to != function.start and to in function.instructions, words)
    if jump.name == "mov":  # clang also makes tables of branches.
        def is_branch(entry: int) -> bool:
            return entry in function.instructions and function.instructions[entry].name == "b"
        yield from takewhile(is_branch, count(jump.address + 2 + 3 & ~3, 4))
