"""The sections and symbols of a linked image."""

import io
import re
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from . import InputError
from .binutils import Binutils

SYMBOL_ROW = re.compile(r"^ *\d+: (\w+) +(\w+) (FUNC|OBJECT|NOTYPE) +\w+ +\w+ +(\d+|ABS) (.+)",
                        re.M)


class Section(NamedTuple):
    name: str
    kind: str
    start: int
    end: int
    flags: int
    data: bytes  # Empty for a section that starts as zeros.

    @property
    def writable(self) -> bool:
        return bool(self.flags & SH_FLAGS.SHF_WRITE)

    @property
    def executable(self) -> bool:
        return bool(self.flags & SH_FLAGS.SHF_EXECINSTR)


class Symbol(NamedTuple):
    address: int  # Without the Thumb bit.
    size: int
    kind: str
    name: str


def _read_elf(path: Path) -> tuple[list[Section], int, list[bytes]]:
    """Gives the sections that the target holds, the entry point, and .debug_addr and .debug_str."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(error.strerror) from error
    if not content.startswith(b"\x7fELF"):
        raise InputError("not an ELF file: give the linker's output, not a .bin or .hex")
    try:
        elf = ELFFile(io.BytesIO(content))
        if elf["e_machine"] != "EM_ARM":
            raise InputError(f"not an Arm image: it is built for {elf.get_machine_arch()}")
        if not elf.little_endian:
            raise InputError("a big-endian image: only little-endian ones can be audited")
        if elf["e_type"] != "ET_EXEC":
            raise InputError("not a linked image: give the linker's output")
        sections = []
        for section in elf.iter_sections():
            start, size, flags = section["sh_addr"], section["sh_size"], section["sh_flags"]
            offset = section["sh_offset"]
            stored = 0 if section["sh_type"] == "SHT_NOBITS" else size
            if stored and offset + stored > len(content):
                raise InputError("truncated or damaged: a section ends after the file does")
            if flags & SH_FLAGS.SHF_ALLOC and size:
                sections.append(Section(section.name, section["sh_type"], start, start + size,
                                        flags, content[offset:offset + stored]))
        if not any(section.executable and section.data for section in sections):
            raise InputError("has no code: give the linker's output, not its debug information")
        debug = map(elf.get_section_by_name, (".debug_addr", ".debug_str"))
        return sections, elf["e_entry"] & ~1, [part.data() if part else b"" for part in debug]
    except (ELFError, ValueError, OverflowError, zlib.error) as error:
        raise InputError("truncated or damaged: its ELF headers cannot be read") from error


class Image:
    def __init__(self, path: Path, binutils: Binutils) -> None:
        self.sections, self.entry, (self.debug_addresses, self.debug_strings) = _read_elf(path)
        self.symbols: list[Symbol] = []
        marks_code = False
        for value, size, kind, _, name in SYMBOL_ROW.findall(binutils.symbol_table()):
            if re.match(r"\$[atd](\.|$)", name):
                marks_code = True
            else:
                address = int(value, 16) & (~1 if kind == "FUNC" else ~0)
                self.symbols.append(Symbol(address, int(size, 0), kind, name))
        if not marks_code:
            raise InputError("stripped: audit the image before its symbols are removed")

        self.symbols.sort()
        self.addresses = {symbol.name: symbol.address for symbol in self.symbols}
        # Of several objects at one address, the largest is last.
        self._objects = [symbol for symbol in self.symbols if self._is_object(symbol)]
        self._object_starts = [symbol.address for symbol in self._objects]

    def _is_object(self, symbol: Symbol) -> bool:
        if symbol.kind == "NOTYPE" and symbol.size:
            # Without -fdata-sections, GCC gives no type to a local variable that starts as zero.
            section = self.section_at(symbol.address)
            return section is not None and not section.data
        return symbol.kind == "OBJECT" and not symbol.name.startswith((".L", "_MergedGlobals"))

    def section_at(self, address: int) -> Section | None:
        # .tbss shares its addresses with what follows it, so the last match is the real one.
        return next((s for s in reversed(self.sections) if s.start <= address < s.end), None)

    def object_at(self, address: int) -> Symbol | None:
        index = bisect_right(self._object_starts, address) - 1
        if index < 0 or address >= self._objects[index].address + self._objects[index].size:
            return None
        return self._objects[index]

    def has_objects_in(self, section: Section) -> bool:
        return any(section.start <= address < section.end for address in self._object_starts)

    def read(self, start: int, end: int) -> bytes:
        """The bytes that the image holds from `start`, up to `end` or the end of the section."""
        for section in self.sections:
            if section.start <= start < section.start + len(section.data):
                return section.data[start - section.start:end - section.start]
        return b""

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, address + 4), "little")

    def words(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The address and value of each aligned word in a range."""
        start += -start % 4
        data = self.read(start, end)
        return zip(range(start, end, 4), struct.unpack_from(f"<{len(data) // 4}I", data))

    def table(self, name: str) -> dict[int, int]:
        """The slots of `init_array` or the like, and the function in each.

        A linker script may give the table a section, or symbols inside another section, or both.
        """
        ranges = [(s.start, s.end) for s in self.sections if s.kind == f"SHT_{name.upper()}"]
        start, end = (self.addresses.get(f"__{name}_{edge}") for edge in ("start", "end"))
        if start is not None and end is not None:
            ranges = [(start, end)]
        return {slot: word & ~1 for bounds in ranges for slot, word in self.words(*bounds) if word}
