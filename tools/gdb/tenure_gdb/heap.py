"""Reads the collected heap. This is the only module that knows its layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import gdb

from . import program

HEADER_FLAGS = 7
BITS_PER_UNIT = 32


@dataclass(frozen=True)
class Object:
    begin: int  # The address of its header.
    end: int
    payload: int
    type_name: str | None  # Of the object, or of an array's elements. None while it is being made.
    elements: int | None = None  # The address of an array's first element.
    length: int = 0

    @property
    def kind(self) -> str:
        if self.type_name is None:
            return "<type not known yet>"
        return program.short(self.type_name) + ("" if self.elements is None else "[]")

    def __str__(self) -> str:
        kind = self.kind if self.elements is None else f"{self.kind[:-2]}[{self.length}]"
        return f"{kind} at {self.payload:#x}"


@dataclass(frozen=True)
class Reference:
    """A Pointer or a Pin that is set."""

    address: int
    target: Object
    is_pin: bool = False


@dataclass(frozen=True)
class Generation:
    number: int
    addresses: range
    collections: int


def _ones(bits: str) -> Iterator[int]:
    return (match.start() for match in re.finditer("1", bits))


class Heap:
    """The heap at one stop of the program. It reads no more than it is asked about."""

    def __init__(self) -> None:
        state = program.library_variable("tenure::internal::heap_state", "HeapState", "tenure::gc")
        state.fetch_lazy()
        self._state = state
        self._words = int(state["words"])
        if self._words == 0:
            raise gdb.GdbError("No tenure::Heap exists at this point in the program.")
        if state["collecting"]:
            raise gdb.GdbError("A collection is under way: let it finish first.")

        self._word_bytes: int = state["base"].type.sizeof
        self.granule_bytes = 2 * self._word_bytes
        base = int(state["base"])
        self.addresses = range(base, base + self._words * self._word_bytes)
        self._objects: dict[int, Object] = {}
        self._types: dict[int, tuple[str | None, int, int]] = {}

    @property
    def generations(self) -> list[Generation]:
        """In address order, which is oldest first."""
        nursery = int(self._state["nursery"]) * self.granule_bytes
        counts = self._state["collections"]
        return [Generation(1, self.addresses[:nursery], int(counts[1])),
                Generation(0, self.addresses[nursery:], int(counts[0]))]

    def generation_of(self, item: Object) -> int:
        return next(each.number for each in self.generations if item.begin in each.addresses)

    @cached_property
    def objects(self) -> list[Object]:
        return [self._object(start) for start in _ones(self._starts) if self._live[start] == "1"]

    def object_at(self, address: int) -> Object | None:
        if address not in self.addresses:
            return None
        granule = (address - self.addresses.start) // self.granule_bytes
        start = self._starts.rfind("1", 0, granule + 1)
        if start < 0 or "0" in self._live[start:granule + 1]:
            return None
        return self._object(start)

    def from_weak(self, value: int) -> int:
        return value - len(self.addresses)

    @cached_property
    def references(self) -> list[Reference]:
        """Every strong reference. A weak slot's value lies outside the arena, so it drops out."""
        found = [(slot, self._word(slot), False) for slot in self._slots()]
        pin = self._state["users"]["pins"]
        while int(pin) != 0:
            found.append((int(pin), int(pin["target_"]), True))
            pin = pin["next_"]
        return [Reference(address, target, is_pin) for address, value, is_pin in found
                if (target := self.object_at(value))]

    def _slots(self) -> Iterator[int]:
        for index in _ones(self._map("slots", self._words)):
            yield self.addresses.start + index * self._word_bytes
        pages = self._state["pages"]
        for page in (pages[i] for i in range(int(self._state["pages_end"] - pages))):
            for index in _ones(f"{int(page['slots']):032b}"):
                yield int(page["address"]) + index * self._word_bytes
        recent = self._state["recent_top"]
        while address := int(recent.dereference()):
            yield address
            recent -= 1

    def _word(self, address: int) -> int:
        return int.from_bytes(program.read(address, self._word_bytes), "little")

    def _map(self, name: str, bits: int) -> str:
        """A map as a string of "0" and "1"."""
        data = program.read(int(self._state[name]), -(-bits // BITS_PER_UNIT) * 4)
        units = (int.from_bytes(data[at:at + 4], "little") for at in range(0, len(data), 4))
        return "".join(f"{unit:032b}" for unit in units)[:bits]

    @cached_property
    def _starts(self) -> str:
        return self._map("starts", self._words // 2)

    @cached_property
    def _live(self) -> str:
        """The map does not yet show the run that is being allocated from."""
        live = self._map("live", self._words // 2)
        begin, end = int(self._state["run_begin"]), int(self._state["cursor"])
        return live[:begin] + "1" * (end - begin) + live[end:]

    def _object(self, start: int) -> Object:
        if start not in self._objects:
            self._objects[start] = self._read_object(start)
        return self._objects[start]

    def _read_object(self, start: int) -> Object:
        # The maps give the extent, so a stop in the middle of an allocation does no harm.
        stop = start + 1
        while self._live[stop:stop + 1] == "1" and self._starts[stop] == "0":
            stop += 1
        begin, end = (self.addresses.start + at * self.granule_bytes for at in (start, stop))
        payload = begin + self._word_bytes
        name, size, offset = self._type(self._word(begin) & ~HEADER_FLAGS)
        if offset == 0:
            return Object(begin, end, payload, name)
        elements = payload + offset
        length = min(self._word(payload), (end - elements) // size)
        return Object(begin, end, payload, name, elements, length)

    def _type(self, address: int) -> tuple[str | None, int, int]:
        """A TypeInfo's name, size and offset of the elements."""
        if address not in self._types:
            place = program.place_of(address)
            match = place and place.offset == 0 and re.search(r"kTypeInfo<(.*)>", place.symbol)
            self._types[address] = None, 0, 0
            if match:
                info = program.value_at(address, program.library_type("TypeInfo"))
                name = re.sub(r" ?\[\]((?:\[\d+\])*)$", r"\1", match[1].strip())
                self._types[address] = name, int(info["size"]), int(info["elements_offset"])
        return self._types[address]
