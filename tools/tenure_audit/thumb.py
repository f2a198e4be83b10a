"""Turns objdump's text into instructions."""

import re
from typing import NamedTuple

SP, LR, PC = 13, 14, 15
REGISTERS = {**{f"r{number}": number for number in range(13)}, "sp": SP, "lr": LR, "pc": PC}
CONDITIONS = {"eq", "ne", "cs", "cc", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"}

LINE = re.compile(r"^ *([0-9a-f]+):\t([a-z][a-z0-9]*)\S*(?:\t([^\n@;<]*)(<?))?", re.M)
OPERAND = re.compile(r"\[[^]]*\]!?|\{[^}]*\}|[^,\s][^,]*")


class Instruction(NamedTuple):
    address: int
    name: str  # Without its condition or width.
    condition: str | None
    operands: list[str]
    target: int | None  # Of a direct branch or call.

    @property
    def literal(self) -> int | None:
        """The address that a PC-relative load reads."""
        match = self.operands and re.fullmatch(r"\[pc(?:, #(-?\d+))?\]", self.operands[-1])
        return (self.address + 4 & ~3) + int(match[1] or 0) if match else None


def parse(listing: str) -> list[Instruction]:
    instructions = []
    left_in_it_block = 0
    for address, name, text, labelled in LINE.findall(listing):
        condition = None
        if name[-2:] in CONDITIONS and (left_in_it_block or name[:-2] == "b"):
            name, condition = name[:-2], name[-2:]
        left_in_it_block = max(left_in_it_block - 1, 0)
        if re.fullmatch("it[te]*", name):
            name, left_in_it_block = "it", len(name) - 1
        operands = [operand.strip() for operand in OPERAND.findall(text)]
        target = int(operands.pop(), 16) if labelled and operands else None
        instructions.append(Instruction(int(address, 16), name, condition, operands, target))
    return instructions


def register_list(operand: str) -> list[str]:
    """Expands `{r4, lr}` or `{d8-d10}`."""
    span = re.fullmatch(r"\{([a-z])(\d+)-[a-z](\d+)\}", operand)
    if span:
        return [f"{span[1]}{number}" for number in range(int(span[2]), int(span[3]) + 1)]
    return operand.strip("{}").split(", ")
