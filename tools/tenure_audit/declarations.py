"""Where variables are declared, from readelf's text: addr2line is dependable only for code."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Set
from functools import cache, cached_property
from pathlib import PurePath

from .binutils import Binutils
from .image import Image

Line = tuple[str, int]

UNIT = "\n  Compilation Unit @ "
DECLARATION = re.compile(r"><(\w+)>: Abbrev Number: \d+ \(DW_TAG_(?:variable|member)\)")
# GCC gives an address, and clang an index into .debug_addr.
LOCATION = re.compile(r"\t\(DW_OP_addr(?:: (\w+)|x <(\w+)>)(?:; DW_OP_plus_uconst: (\d+))?\)\n")

LINE_TABLE = re.compile(r"\n  Offset: +(\w+)\n")
NAME = r"(?:\(ind[^)]*\): )?([^\t\n]*)$"
DIRECTORY_ROW = re.compile(rf"^  (\d+)\t{NAME}", re.M)
FILE_ROW = re.compile(rf"^  (\d+)\t(\d+)(?:\s\w+)*\t{NAME}", re.M)
COMPILATION_DIRECTORY = re.compile(rf"DW_AT_comp_dir *: {NAME}", re.M)


def find(image: Image, binutils: Binutils, addresses: Set[int]) -> dict[int, Line]:
    if not addresses:
        return {}
    info = _DebugInfo(binutils)
    return {address: line for address, place in info.variables(image.debug_addresses)
            if address in addresses and (line := info.declaration(place))}


class _DebugInfo:
    """An entry is known by a place in its text."""

    def __init__(self, binutils: Binutils) -> None:
        self._text = binutils.debug_dump("info")
        pieces = LINE_TABLE.split(binutils.debug_dump("rawline"))
        self._line_tables = {int(offset, 0): table.partition("Line Number Statements")[0]
                             for offset, table in zip(pieces[1::2], pieces[2::2])}
        self._units = [unit.end() for unit in re.finditer(UNIT, self._text)]
        self._files = cache(self._read_files)

    def variables(self, debug_addresses: bytes) -> Iterator[tuple[int, int]]:
        """The address and place of each static variable."""
        for location in LOCATION.finditer(self._text):
            direct, index, offset = location.groups()
            if direct:
                address = int(direct, 16)
            else:
                slot = _number(self._unit(location.start()), "addr_base") + 4 * int(index, 16)
                address = int.from_bytes(debug_addresses[slot:slot + 4], "little")
            yield address + int(offset or 0), location.start()

    def declaration(self, place: int) -> Line | None:
        """An entry leaves out what it shares with the one that it refers to."""
        path, line = None, -1
        for _ in range(3):  # An optimised instance, its definition, and its declaration.
            entry = self._entry(place)
            path = path or self._files(self._unit(place)).get(_number(entry, "decl_file"))
            line = line if line > 0 else _number(entry, "decl_line")
            if path and line > 0:
                return path, line
            other = _number(entry, "(?:specification|abstract_origin)")
            if other not in self._places:
                break
            place = self._places[other]
        return None

    @cached_property
    def _places(self) -> dict[int, int]:
        """Of the entries that a variable may refer to, by their offsets."""
        return {int(entry[1], 16): entry.end() for entry in DECLARATION.finditer(self._text)}

    def _entry(self, place: int) -> str:
        return self._text[self._text.rfind("\n <", 0, place):self._text.find("\n <", place)]

    def _unit(self, place: int) -> str:
        """The first entry of the unit."""
        start = self._units[bisect_right(self._units, place) - 1]
        return self._entry(self._text.find("Abbrev Number", start))

    def _read_files(self, unit: str) -> dict[int, str]:
        table = self._line_tables.get(_number(unit, "stmt_list"), "")
        directories = dict(DIRECTORY_ROW.findall(table))
        base = COMPILATION_DIRECTORY.findall(unit)
        return {int(number): str(PurePath(*base, directories.get(directory, ""), name))
                for number, directory, name in FILE_ROW.findall(table)}


def _number(entry: str, attribute: str) -> int:
    """The value of an attribute, or -1."""
    match = re.search(rf"DW_AT_{attribute} *: <?(0x[0-9a-f]+|\d+)", entry)
    return int(match[1], 0) if match else -1
