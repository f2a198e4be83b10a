"""Where an exception enters a function, from the Arm EHABI's tables."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .image import Image

CANNOT_UNWIND = 1
COMPACT = 1 << 31
OMITTED, ULEB128 = 0xFF, 0x01


class LandingPad(NamedTuple):
    calls: range
    address: int


class UnwindTables:
    def __init__(self, image: Image) -> None:
        self._image = image
        self._entries: dict[int, int] = {}  # Only of functions that have a personality routine.
        self._unwinds: list[tuple[int, bool]] = []  # Each holds up to the next one's address.
        start, end = (image.addresses.get(f"__exidx_{edge}", 0) for edge in ("start", "end"))
        for index in range(start, end, 8):
            word = image.word(index + 4)
            self._unwinds.append((self._relative(index) & ~1, word != CANNOT_UNWIND))
            if word != CANNOT_UNWIND and not word & COMPACT:
                entry = self._relative(index + 4)
                if not image.word(entry) & COMPACT:
                    self._entries[self._relative(index) & ~1] = entry

    def can_unwind(self, address: int) -> bool:
        """Whether an exception can leave the function there."""
        index = bisect_right(self._unwinds, (address, True)) - 1
        return index >= 0 and self._unwinds[index][1]

    def personality(self, function: int) -> int | None:
        entry = self._entries.get(function)
        return None if entry is None else self._relative(entry) & ~1

    def landing_pads(self, function: int) -> Iterator[LandingPad]:
        if function not in self._entries:
            return
        opcodes = self._entries[function] + 4
        header = opcodes + 4 + 4 * (self._image.word(opcodes) >> 24)
        stream = iter(self._image.read(header, header + 0x10000))
        if next(stream, None) != OMITTED:
            return
        if next(stream, OMITTED) != OMITTED:
            next(_numbers(stream), None)  # Where the types are.
        if next(stream, None) != ULEB128:
            return
        fields = _numbers(islice(stream, next(_numbers(stream), 0)))
        for start, length, pad, _ in zip(fields, fields, fields, fields):
            if pad:
                yield LandingPad(range(function + start, function + start + length), function + pad)

    def _relative(self, address: int) -> int:
        offset = self._image.word(address) & 0x7FFFFFFF
        return address + offset - (offset >> 30 << 31) & 0xFFFFFFFF


def _numbers(stream: Iterator[int]) -> Iterator[int]:
    value = shift = 0
    for byte in stream:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield value
            value = shift = 0
