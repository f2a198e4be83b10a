"""The debugged program's symbols, types and memory."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import gdb


@dataclass(frozen=True)
class Place:
    """An address, as a symbol and a distance from it."""

    symbol: str
    offset: int

    def __str__(self) -> str:
        return f"{self.symbol}+{self.offset}" if self.offset else self.symbol


def place_of(address: int) -> Place | None:
    answer = gdb.execute(f"info symbol {address:#x}", to_string=True)
    match = re.match(r"(.+?)(?: \+ (\d+))? in section ", answer)
    return Place(match[1], int(match[2] or 0)) if match else None


def address_of(symbol: str) -> int | None:
    """None if the program has no such symbol. One that the linker dropped has address zero."""
    try:
        return int(gdb.parse_and_eval(f"&'{symbol}'")) or None
    except gdb.error:
        return None


def find_type(name: str) -> gdb.Type | None:
    try:
        return gdb.lookup_type(name)
    except gdb.error:
        return None


def value_at(address: int, value_type: gdb.Type) -> gdb.Value:
    return gdb.Value(address).cast(value_type.pointer()).dereference()


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def word_bytes() -> int:
    return int(gdb.lookup_type("void").pointer().sizeof)


def words(area: range) -> list[int]:
    data, size = read(area.start, len(area)), word_bytes()
    return [int.from_bytes(data[at:at + size], "little") for at in range(0, len(data), size)]


def word_at(address: int) -> int:
    return words(range(address, address + word_bytes()))[0]


def variable(symbol: str) -> gdb.Value | None:
    """None if it is not in the program."""
    return gdb.parse_and_eval(f"'{symbol}'") if address_of(symbol) is not None else None


def nodes(node: gdb.Value, link: str) -> Iterator[gdb.Value]:
    """Those of a linked list. It ends even if the list is being changed, or is corrupt."""
    seen = {0}
    while int(node) not in seen:
        seen.add(int(node))
        yield node
        node = node[link]


def library_type(name: str) -> gdb.Type:
    found = find_type(f"tenure::internal::{name}")
    if found is None:
        raise gdb.GdbError("Tenure has no debug information in this program: "
                           "compile the program and Tenure with -g.")
    return found


def library_variable(symbol: str, type_name: str, component: str) -> gdb.Value:
    """One of Tenure's variables, or an error that says why it cannot be read."""
    address = address_of(symbol)
    if address is None and address_of("main") is None:
        raise gdb.GdbError("GDB has no symbols: give it the program's unstripped ELF file.")
    if address is None:
        raise gdb.GdbError(f"This program does not use {component}.")
    value_type = library_type(type_name)
    if not gdb.selected_inferior().threads():
        raise gdb.GdbError("The program is not running: start it, or connect to its target.")
    return value_at(address, value_type)


def short(name: str) -> str:
    return name.replace("(anonymous namespace)::", "")
