"""Where variables are declared, from readelf's text: addr2line is dependable only for code."""

import re
from collections import defaultdict
from collections.abc import Set
from pathlib import PurePath
from typing import NamedTuple

from .binutils import Binutils
from .image import Image

Line = tuple[str, int]

ENTRY = re.compile(r"><(\w+)>: Abbrev Number: \d+ \(DW_TAG_(?:variable|member)\)\n((?:    .*\n)*)")
# GCC gives an address, and clang an index into .debug_addr.
LOCATION = re.compile(r"\t\(DW_OP_addr(?:: (\w+)|x <(\w+)>)(?:; DW_OP_plus_uconst: (\d+))?\)\n")

NAME = r"(?:\(ind[^)]*\): )?([^\t\n]*)$"
DIRECTORY_ROW = re.compile(rf"^  (\d+)\t{NAME}", re.M)
FILE_ROW = re.compile(rf"^  (\d+)\t(\d+)(?:\s\w+)*\t{NAME}", re.M)
COMPILATION_DIRECTORY = re.compile(rf"DW_AT_comp_dir *: {NAME}", re.M)


class Entry(NamedTuple):
    """The attributes of a variable or a member, and those of its compilation unit."""

    attributes: str
    unit: str


def find(image: Image, binutils: Binutils, addresses: Set[int]) -> dict[int, Line]:
    if not addresses:
        return {}
    entries = _entries(binutils)
    line_tables = {int(table.split(maxsplit=1)[0], 0): table.partition("Line Number Statements")[0]
                   for table in binutils.debug_dump("rawline", "\n  Offset: ")}
    found = defaultdict(set)
    for entry in entries.values():
        address = _address(entry, image)
        if address in addresses:
            origins = _origins(entry, entries)
            path = next(filter(None, (_path(origin, line_tables) for origin in origins)), None)
            numbers = [number for origin in origins
                       if (number := _number(origin.attributes, "decl_line")) > 0]
            if path and numbers:
                found[address].add((path, numbers[0]))
    # Equal constants may have been given one address.
    return {address: lines.pop() for address, lines in found.items() if len(lines) == 1}


def _entries(binutils: Binutils) -> dict[int, Entry]:
    entries = {}
    for text in binutils.debug_dump("info", "\n  Compilation Unit @ "):
        unit = text[:text.find("\n <1>")]
        for offset, attributes in ENTRY.findall(text):
            entries[int(offset, 16)] = Entry(attributes, unit)
    return entries


def _address(entry: Entry, image: Image) -> int:
    """Of a static variable, or -1."""
    location = LOCATION.search(entry.attributes)
    if location is None:
        return -1
    direct, index, offset = location.groups()
    if direct:
        return int(direct, 16) + int(offset or 0)
    slot = _number(entry.unit, "addr_base") + 4 * int(index, 16)
    return int.from_bytes(image.debug_addresses[slot:slot + 4], "little") + int(offset or 0)


def _origins(entry: Entry, entries: dict[int, Entry]) -> list[Entry]:
    """The entry, then its definition and declaration. Each leaves out what the next one says."""
    origins = [entry]
    for reference in ("abstract_origin", "specification"):
        if origin := entries.get(_number(origins[-1].attributes, reference)):
            origins.append(origin)
    return origins


def _path(entry: Entry, line_tables: dict[int, str]) -> str | None:
    table = line_tables.get(_number(entry.unit, "stmt_list"), "")
    wanted = _number(entry.attributes, "decl_file")
    for number, directory, name in FILE_ROW.findall(table):
        if int(number) == wanted:
            return str(PurePath(*COMPILATION_DIRECTORY.findall(entry.unit),
                                dict(DIRECTORY_ROW.findall(table)).get(directory, ""), name))
    return None


def _number(attributes: str, name: str) -> int:
    """The value of an attribute, or -1."""
    match = re.search(rf"DW_AT_{name} *: <?(0x[0-9a-f]+|\d+)", attributes)
    return int(match[1], 0) if match else -1
