"""Which words hold an object in place. It follows src/gc/trace/pointer_search.cpp."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import gdb

from . import names, program, ram
from .heap import Heap, Link, Object

LARGEST_BIAS = 4096  # In bytes: by how much a word of a stack may miss the object that it holds.
SAVED_REGISTERS = [f"r{number}" for number in range(4, 12)]  # Those that a collection would see.
MAX_HOLDERS = 5
NOTHING_MOVES = ("Nothing moves, because static data or malloc's memory cannot be found: "
                 "see RamRange.")


class Holder(NamedTuple):
    place: int | str  # The word's address, or a register.
    value: int
    is_on_stack: bool = False


def _held_by(heap: Heap, holder: Holder) -> set[Object]:
    """A word refers to the byte before its address, so one just past an object still holds it."""
    granule = heap.granule_bytes
    pointed = holder.value - 1 - (holder.value - 1 - heap.addresses.start) % granule
    reach = LARGEST_BIAS // granule if holder.is_on_stack else 0
    powers = [1 << shift for shift in range(reach.bit_length())]
    held = set()
    for step in (0, *powers, *(-1 - power for power in ([0, *powers] if reach else []))):
        if item := heap.object_at(pointed + step * granule):
            bias = min(item.end - item.begin, LARGEST_BIAS)
            if item.begin - bias <= pointed <= item.end + bias:
                held.add(item)
    return held


def _candidates(heap: Heap, areas: Iterable[range], is_on_stack: bool) -> Iterator[Holder]:
    low, high = heap.addresses.start - LARGEST_BIAS, heap.addresses.stop + LARGEST_BIAS
    for area in areas:
        for address, value in zip(area[::program.word_bytes()], program.words(area)):
            if low < value <= high and address not in heap.slots:
                yield Holder(address, value, is_on_stack)


class Search:
    """What a copy would find if it began now, before any garbage has been swept."""

    def __init__(self, heap: Heap) -> None:
        self._heap = heap
        self._pins = [pin for pin in heap.references if pin.link is Link.PIN]
        areas, self.is_complete = ram.searched(heap.storage)
        self.searched_bytes = sum(map(len, areas))
        stacks = ram.stacks(heap.storage)
        for stack in stacks:
            areas = ram.without(areas, stack)
        areas += [range(item.begin, item.end) for item in heap.objects
                  if not heap.is_condemned(item.begin)]
        frame = gdb.newest_frame()
        registers = [Holder(name, int(frame.read_register(name)) % (1 << 32), True)
                     for name in SAVED_REGISTERS
                     if any(ram.stack_pointer() in stack for stack in stacks)]
        pin_words = {pin.address for pin in self._pins}  # A pin begins with its target.
        self.holders: dict[Object, list[Holder]] = defaultdict(list)
        for holder in (*_candidates(heap, areas, False), *_candidates(heap, stacks, True),
                       *registers):
            if holder.place not in pin_words:
                for item in _held_by(heap, holder):
                    self.holders[item].append(holder)

    def _variable(self, holder: Holder) -> str | None:
        """The program's name for a word, unless it is a temporary or a stale word of a stack."""
        if isinstance(holder.place, str):
            return None
        if owner := self._heap.object_at(holder.place):
            return names.word_in(owner, holder.place)
        name = names.variable_name(holder.place, to_handle=False)
        return name or (None if holder.is_on_stack else f"the word at {holder.place:#x}")

    def words(self, item: Object, with_temporaries: bool) -> Iterator[str]:
        for holder in self.holders.get(item, []):
            if name := self._variable(holder):
                yield f"{name} = {holder.value:#x}"
            elif with_temporaries:
                place = (f"register {holder.place}" if isinstance(holder.place, str)
                         else f"the stack's word at {holder.place:#x}")
                yield f"{place} = {holder.value:#x}"

    def reasons(self, item: Object) -> Iterator[str]:
        """What keeps an object where it is."""
        if reason := self._heap.why_fixed(item):
            yield reason
            return
        for pin in self._pins:
            if pin.target == item:
                yield names.root_title(self._heap, pin)
            elif item.begin <= pin.address < item.end:
                yield f"its own Pin {names.field_name(item, pin.address)}"
        yield from self.words(item, with_temporaries=True)


def _first_few(reasons: list[str]) -> Iterator[str]:
    yield from reasons[:MAX_HOLDERS]
    if len(reasons) > MAX_HOLDERS:
        yield f"{len(reasons) - MAX_HOLDERS} more"


def raw_pointers_to(heap: Heap, item: Object) -> Iterator[str]:
    """For `tenure why`, which leaves out what soon changes."""
    if ram.can_be_followed() and not heap.is_condemned(item.begin):
        for word in _first_few(list(Search(heap).words(item, with_temporaries=False))):
            yield f"  (held in place by {word})"


def explain(heap: Heap, wanted: Object | None) -> Iterator[str]:
    """What holds one object, or each that is held."""
    search = Search(heap)
    if not search.is_complete:
        yield NOTHING_MOVES
    items = [wanted] if wanted else [item for item in heap.objects
                                     if not heap.is_condemned(item.begin)]
    held = {item: reasons for item in items if (reasons := list(search.reasons(item)))}
    if wanted is None:
        yield (f"{len(held)} objects stay in place. The search reads {search.searched_bytes} bytes "
               "outside the heap and the stacks.")
    elif not held:
        yield f"Nothing holds {wanted} in place."
    for item, reasons in held.items():
        yield f"{item} stays in place:"
        yield from (f"  {reason}" for reason in _first_few(reasons))
