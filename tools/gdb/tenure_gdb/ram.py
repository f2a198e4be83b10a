"""The memory outside the heap that the collector searches: static data, `malloc`'s, and the stacks.

It follows src/port/cortex_m/ram.cpp, and ram_ranges.cpp and stacks.cpp in src/gc/roots.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import gdb

from . import program

SMALLEST_HOLE = 64 * 1024
LARGEST_UNNAMED_SECTION = 1024 * 1024
STAND_IN = 1  # The first word of what takes the place of a variable that `malloc` lacks.
PORT = "tenure::internal::port::(anonymous namespace)::"


class Searched(NamedTuple):
    areas: list[range]
    is_complete: bool  # If it is not, the collector moves nothing.


def without(areas: Iterable[range], hole: range) -> list[range]:
    if not hole:
        return list(areas)
    return [part for area in areas for part in (range(area.start, min(area.stop, hole.start)),
                                                range(max(area.start, hole.stop), area.stop))
            if part]


def _linker_names() -> gdb.Value | None:
    """GCC describes the table as inside its namespace, and clang as outside."""
    table = program.variable("tenure::internal::port::tenure_linker_names")
    return table if table is not None else program.variable("tenure_linker_names")


def can_be_followed() -> bool:
    """A host finds its memory in another way."""
    return _linker_names() is not None


def _static_data() -> Searched:
    table = _linker_names()
    if table is None:
        raise gdb.GdbError("The search for raw pointers can be followed only on Cortex-M.")
    names = program.words(range(int(table.address), int(table.address) + table.type.sizeof))
    pairs = [(first, second if second >= first else first + second)  # An end, or a size.
             for first, second in zip(names[::2], names[1::2])]
    witnesses = [program.address_of(f"tenure_in_{section}") for section in ("data", "bss")]
    areas = []
    for begin, end in pairwise(sorted({name for pair in pairs for name in pair} - {0})):
        area = range(begin, end)
        has_witness = any(witness is not None and witness in area for witness in witnesses)
        if (any(0 < first <= begin < last for first, last in pairs)
                or len(area) < (LARGEST_UNNAMED_SECTION if has_witness else SMALLEST_HOLE)):
            areas.append(area)
    return Searched(areas, all(witness is not None and any(witness in area for area in areas)
                               for witness in witnesses))


def _malloc_memory() -> Searched:
    variable = program.address_of("__malloc_sbrk_start")
    while variable and program.word_at(variable) == STAND_IN:
        variable = program.word_at(variable + program.word_bytes())
    start = program.word_at(variable) if variable else 0
    area = range(0)
    if (given := program.address_of(f"{PORT}sbrk_memory")) is not None:  # newlib
        area = range(program.word_at(given), program.word_at(given + program.word_bytes()))
    elif start != 0 and (top := program.address_of("__malloc_sbrk_top")) is not None:  # picolibc
        area = range(start, program.word_at(top))
    is_known = start == 0 or area.stop != 0
    return Searched([area], is_known and program.address_of("vPortDefineHeapRegions") is None)


def _ram_ranges() -> Iterator[tuple[str, range]]:
    newest = program.variable("tenure::internal::RamRanges::newest_")
    ones = (1 << 8 * program.word_bytes()) - 1
    for node in program.nodes(newest, "next_") if newest is not None else ():
        yield (str(node["kind_"]).rpartition("::")[2],
               range(int(node["inverted_begin_"]) ^ ones, int(node["inverted_end_"]) ^ ones))


def searched(storage: range) -> Searched:
    """Whole words, each once, and none of the heap's own `storage`."""
    found = [_static_data(), _malloc_memory()]
    ranges = list(_ram_ranges())
    areas = [area for each in found for area in each.areas]
    for kind, bounds in ranges:
        if kind != "kNoPointers":
            areas = [*without(areas, bounds), bounds]
    for hole in (storage, *(bounds for kind, bounds in ranges if kind == "kNoPointers")):
        areas = without(areas, hole)
    word = program.word_bytes()
    whole = (range(area.start + -area.start % word, area.stop - area.stop % word) for area in areas)
    return Searched([area for area in whole if area],
                    all(each.is_complete for each in found)
                    or any(kind == "kAllStatics" for kind, _ in ranges))


def stack_pointer() -> int:
    return int(gdb.newest_frame().read_register("sp"))


def _main_stack() -> range:
    """As deep as it was when it last used the heap."""
    base, last_seen = (int(program.variable(f"{PORT}main_stack_{name}") or 0)
                       for name in ("base", "last_seen"))
    return range(last_seen or base, base)


def stacks(storage: range) -> list[range]:
    """The frames that may use the heap: the holder's, the main stack's and blocked tasks'."""
    here = stack_pointer()
    turns = program.variable("tenure::internal::turns")
    main_stack = _main_stack()
    base = main_stack.stop
    areas = []
    if turns is not None and int(turns["holder"]["base"]) != 0:
        # If another task or a handler has stopped it, only its outer frames can be found.
        innermost = int(turns["holder"]["innermost"])
        areas.append(range(here if 0 <= innermost - here < SMALLEST_HOLE else innermost,
                           int(turns["holder"]["base"])))
    elif base != 0 and _is_main_stack(here, base):
        areas.append(range(here, base))
    if turns is not None and not _is_main_stack(here, base):
        areas = [*without(areas, main_stack), main_stack]
    for scope in program.nodes(turns["blocked"], "next") if turns is not None else ():
        areas.append(range(int(scope["begin"]), int(scope["frames"]["base"])))
    return [area for area in without(areas, storage) if area]


def _is_main_stack(here: int, base: int) -> bool:
    """Static data between the two means that some array is in use as a stack."""
    return not here < (program.address_of("end") or program.address_of("_end") or 0) < base
