"""Reads the collected heap. This is the only module that knows its layout."""

import re
from collections.abc import Iterator, KeysView
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import gdb

from . import program, uses

HEADER_FLAGS = 15
DOOMED_FLAG = 1  # While a sweep is under way: the object waits for its turn to be destroyed.
FIXED_FLAG = 2
DESTROYED_FLAG = 8
BITS_PER_UNIT = 32

# What takes memory, and is no object of the program's.
ROOT_TABLE = "<root table>"
DESTROYED = "<destroyed, not yet freed>"
SCRATCH = "<reserve for destructors>"

CHUNK = "<blocks from Allocate>"
CHUNK_WORDS = 3  # Before its first block.
LIBRARY_TYPES = {"kSegmentType": ROOT_TABLE, "kChunkType": CHUNK, "kScratchType": SCRATCH}

# The phases whose own names would mean little to a user.
PHASES = {"ClearingWeak": "clearing WeakPointers", "SeekingLoud": "looking for destructors",
          "Sorting": "ordering destructors"}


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


class Link(Enum):
    """What makes a reference. All but a slot are roots wherever they lie."""

    SLOT = "root"
    PIN = "pin"
    USE = "use"  # An unfinished `->`, or a constructor.


@dataclass(frozen=True)
class Reference:
    address: int
    target: Object
    link: Link


def _ones(bits: str) -> Iterator[int]:
    return (match.start() for match in re.finditer("1", bits))


def _part(name: str, type_name: str) -> gdb.Value:
    value = program.library_variable(f"tenure::internal::{name}", type_name, "tenure::gc")
    value.fetch_lazy()
    return value


def _span(value: gdb.Value) -> range:
    return range(int(value["begin"]), int(value["end"]))


class _Type(NamedTuple):
    name: str | None = None
    size: int = 0  # Of the object, or of an element.
    elements_offset: int = 0
    length_offset: int | None = None  # Only a Pointer<T[]>'s array has one: a buffer does not.


def _read_type(address: int) -> _Type:
    place = program.place_of(address)
    if place is None or place.offset != 0:
        return _Type()
    match = re.search(r"k(Aligned)?TypeInfo<(.*)>|" + "|".join(LIBRARY_TYPES), place.symbol)
    if match is None:
        return _Type()
    info = program.value_at(address, program.library_type("TypeInfo"))
    size, offset = int(info["size"]), int(info["elements_offset"])
    if match[1]:  # It has an ordinary array inside it.
        return _Type(match[2].strip(), size, offset, offset // 2)
    made_as = LIBRARY_TYPES.get(match[0]) or match[2].strip()
    name, is_array = re.subn(r" ?\[\]((?:\[\d+\])*)$", r"\1", made_as)
    return _Type(name, size, offset, 0 if is_array else None)


class Heap:
    """The heap at one stop of the program. It reads no more than it is asked about."""

    def __init__(self) -> None:
        self._arena = _part("arena", "Arena")
        self._words = int(self._arena["words_"])
        if self._words == 0:
            raise gdb.GdbError("No tenure::Heap exists at this point in the program.")
        self._collector = _part("collector", "Collector")
        if self._collector["is_working_"]:
            raise gdb.GdbError("A collection is under way: let it finish first.")

        self._fast_path = _part("fast_path", "FastPath")
        self._word_bytes: int = self._arena["base_"].type.sizeof
        self.granule_bytes = 2 * self._word_bytes
        base = int(self._arena["base_"])
        self.addresses = range(base, base + self._words * self._word_bytes)
        self.storage = range(int(self._arena["storage_begin_"]), self.addresses.stop)
        self._objects: dict[int, Object] = {}
        self._types: dict[int, _Type] = {}

    def collections(self, generation: int) -> int:
        """Those that included this generation."""
        counts = self._collector["counts_"]
        return sum(int(counts[scope]) for scope in range(generation, 2))

    @property
    def activity(self) -> str | None:
        """What a real-time heap's next step goes on with. None for another heap."""
        if int(self._collector["mode_"]["step"]) == 0:
            return None
        phase = str(_part("cycle", "Cycle")["phase_"]).rpartition("::k")[2]
        return PHASES.get(phase) or re.sub(r"\B(?=[A-Z])", " ", phase).lower()

    @property
    def overruns(self) -> int:
        return int(self._collector["overruns_"])

    def generation_of(self, item: Object) -> int:
        return int(self._marks[self._granule(item.begin)])

    def is_condemned(self, address: int) -> bool:
        """Whether a real-time heap has found this object dead, and has yet to free it."""
        granule = self._granule(address)
        if granule not in self._condemned:
            return False
        item = self.object_at(address)
        return self._marks[granule] == "0" or (
            item is not None and program.word_at(item.begin) & DOOMED_FLAG != 0)

    @cached_property
    def objects(self) -> list[Object]:
        """They cover all that is not free. What a sweep has borrowed counts as free, as it does
        in `GetStats`."""
        found = []
        for stretch in re.finditer("1+", self._occupied):
            at = stretch.start()
            while at < stretch.end():
                found.append(self._object(at))
                at = self._granule(found[-1].end)
        reserve = program.variable("tenure::internal::(anonymous namespace)::reserve")
        return [item for item in found if item.type_name != SCRATCH
                or (reserve is not None and item.payload == int(reserve))]

    def object_at(self, address: int) -> Object | None:
        if address not in self.addresses:
            return None
        granule = self._granule(address)
        start = self._starts.rfind("1", 0, granule + 1)
        if start < 0 or self._occupied[start] == "0":
            return None
        item = self._object(start)
        return item if address < item.end else None

    def why_fixed(self, item: Object) -> str | None:
        """Why the object can never move, if it cannot."""
        header = program.word_at(item.begin)
        info = program.value_at(header & ~HEADER_FLAGS, program.library_type("TypeInfo"))
        if not str(info["mobility"]).endswith(("kRelocatable", "kMovable")):
            return "its type is immovable" if item.type_name else "it is being made"
        if header & FIXED_FLAG:
            return "it has an Immovable member, or has been hashed or ordered"
        return None

    def is_in_block(self, address: int) -> bool:
        """Whether this is in memory from `Allocate`, and no word of the library's."""
        item = self.object_at(address)
        return (item is not None and item.type_name == CHUNK
                and address >= item.payload + CHUNK_WORDS * self._word_bytes)

    def from_weak(self, value: int) -> int:
        """The address that `Lock` would give."""
        address = value - len(self.addresses)
        return 0 if self.is_condemned(address) else address

    @cached_property
    def references(self) -> list[Reference]:
        """Every strong reference. A weak slot's value lies outside the arena, so it drops out."""
        found = [(slot, program.word_at(slot), Link.SLOT) for slot in self.slots
                 if slot not in self.addresses or self.object_at(slot)]  # Or it is destroyed.
        found += [(int(pin), int(pin["target_"]), Link.PIN)
                  for pin in program.nodes(_part("anchors", "Anchors")["pins_"], "next_")]
        found += [(node, address, Link.USE) for node, address
                  in uses.in_use(int(self._fast_path["uses"]), self.storage).items()]
        return [Reference(address, target, link) for address, value, link in found
                if (target := self.object_at(value))]

    @cached_property
    def slots(self) -> KeysView[int]:
        """The address of each registered handle. One that has been moved from holds zero."""
        return dict.fromkeys(self._slots()).keys()

    def _slots(self) -> Iterator[int]:
        for index in _ones(self._map("slots_", self._words)):
            yield self.addresses.start + index * self._word_bytes
        page_bytes = BITS_PER_UNIT * self._word_bytes
        page = _part("roots", "Roots")["top_"]
        while int(page) != 0:
            for index in _ones(f"{int(page['slots']):032b}"):
                yield int(page["address"]) + index * self._word_bytes
            page -= 1
            if int(page["address"]) == (1 << 8 * self._word_bytes) - page_bytes:  # A floor.
                page = page["next"]
        window, marks = _part("window", "Window"), _part("gate", "Gate")["marks"]
        begin = int(window["begin_"])
        for address in range(begin, begin + int(window["bytes_"]), self._word_bytes):
            if int(marks[address // self._word_bytes % marks.type.sizeof]) != 0:
                yield address

    def _granule(self, address: int) -> int:
        return (address - self.addresses.start) // self.granule_bytes

    def _map(self, name: str, bits: int) -> str:
        """A map as a string of "0" and "1"."""
        data = program.read(int(self._arena[name]), -(-bits // BITS_PER_UNIT) * 4)
        units = (int.from_bytes(data[at:at + 4], "little") for at in range(0, len(data), 4))
        return "".join(f"{unit:032b}" for unit in units)[:bits]

    @cached_property
    def _space(self) -> gdb.Value:
        return _part("space", "Space")

    def _with_run(self, bits: str) -> str:
        """The maps do not yet show the run that is being allocated from."""
        begin, end = int(self._space["recorded_"]), int(self._fast_path["cursor"])
        return bits[:begin] + "1" * (end - begin) + bits[end:]

    @cached_property
    def _starts(self) -> str:
        return self._map("starts_", self._words // 2)

    @cached_property
    def _occupied(self) -> str:
        return self._with_run(self._map("occupied_", self._words // 2))

    @cached_property
    def _marks(self) -> str:
        if int(self._space["old_"]) == 0 and self.activity == "unmarking":  # The rest don't count.
            return "0" * (self._words // 2)
        marks = self._map("marks_", self._words // 2)
        return self._with_run(marks) if self._space["run_is_old_"] else marks

    @cached_property
    def _condemned(self) -> range:
        return _span(_part("sweeper", "Sweeper")["condemned_"])

    def _object(self, start: int) -> Object:
        if start not in self._objects:
            self._objects[start] = self._read_object(start)
        return self._objects[start]

    def _read_object(self, start: int) -> Object:
        # The maps bound the extent, so a stop in the middle of an allocation does no harm.
        stop = start + 1
        while self._occupied[stop:stop + 1] == "1" and self._starts[stop] == "0":
            stop += 1
        begin, end = (self.addresses.start + at * self.granule_bytes for at in (start, stop))
        payload = begin + self._word_bytes
        if self._starts[start] == "0" or program.word_at(begin) & DESTROYED_FLAG:
            return Object(begin, end, payload, DESTROYED)
        name, size, offset, length_offset = self._type(program.word_at(begin) & ~HEADER_FLAGS)

        # Its neighbour may have lost its start to a step, and not yet been freed.
        if size != 0:
            used = offset + size * (program.word_at(payload) if offset else 1)
            end = min(end, payload + used + (begin - payload - used) % self.granule_bytes)
        if length_offset is None:
            return Object(begin, end, payload, name)
        elements = payload + offset
        length = min(program.word_at(payload + length_offset), (end - elements) // size)
        return Object(begin, end, payload + length_offset, name, elements, length)

    def _type(self, address: int) -> _Type:
        if address not in self._types:
            self._types[address] = _read_type(address)
        return self._types[address]
