"""Which writable sections the collected heap's search for raw pointers would miss.

The image has the table of linker names that the search uses. The rules for reading it are those of
src/port/cortex_m/ram.cpp.
"""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from .image import Image, Section

LINKER_NAMES = "tenure_linker_names"
PROBES = ("tenure_in_data", "tenure_in_bss")
SMALLEST_HOLE = 64 * 1024
LARGEST_UNNAMED_SECTION = 1024 * 1024

# Linker scripts reserve the main stack and malloc's memory with these. Both are found at run time.
RESERVATION = re.compile(r"\.(stack|stack_dummy|heap|heap2stackfill|_user_heap_stack)")
CONSTANT_KINDS = ("SHT_PREINIT_ARRAY", "SHT_INIT_ARRAY", "SHT_FINI_ARRAY")
KNOWN_MALLOCS = ("__malloc_free_list", "__malloc_av_")


class Search(NamedTuple):
    static_bytes: int
    missed: list[Section]
    why_nothing_moves: str | None


def search_of(image: Image) -> Search | None:
    """None if the image has no collected heap."""
    table = next((symbol for symbol in image.symbols if symbol.name == LINKER_NAMES), None)
    if table is None:
        return None
    names = [word for _, word in image.words(table.address, table.address + table.size)]
    probes = [image.addresses.get(probe, 0) for probe in PROBES]
    stretches = list(_searched_stretches(names, probes))

    why = None
    if not all(any(probe in stretch for stretch in stretches) for probe in probes):
        why = "the linker script's names for .data and .bss are unknown"
    elif "vPortDefineHeapRegions" in image.addresses:
        why = "the memory of FreeRTOS's heap_5 cannot be found"
    elif "malloc" in image.addresses and image.addresses.keys().isdisjoint(KNOWN_MALLOCS):
        why = "malloc is not the C library's"

    flash = _flash(image, probes)
    return Search(sum(map(len, stretches)),
                  [section for section in image.sections
                   if section not in flash and _may_hold_pointers(image, section)
                   and not _is_covered(section, stretches)], why)


def _searched_stretches(names: list[int], probes: list[int]) -> Iterator[range]:
    bounds = [(begin, end if end >= begin else begin + end)  # The second may be a size.
              for begin, end in zip(names[::2], names[1::2])]
    pairs = [range(begin, end) for begin, end in bounds if begin]
    places = sorted(set(itertools.chain(*bounds)) - {0})
    for stretch in itertools.starmap(range, itertools.pairwise(places)):
        has_probe = any(probe in stretch for probe in probes)
        if (any(stretch.start in pair for pair in pairs)
                or len(stretch) < (LARGEST_UNNAMED_SECTION if has_probe else SMALLEST_HOLE)):
            yield stretch


def _is_covered(section: Section, stretches: list[range]) -> bool:
    """Less than a word that is left over can hold no pointer."""
    covered = sum(len(range(max(section.start, stretch.start), min(section.end, stretch.stop)))
                  for stretch in stretches)
    return section.end - section.start - covered < 4


def _may_hold_pointers(image: Image, section: Section) -> bool:
    if not section.writable or section.kind in CONSTANT_KINDS:
        return False
    if section.executable or RESERVATION.fullmatch(section.name):
        return image.has_objects_in(section)
    return True


def _flash(image: Image, probes: list[int]) -> list[Section]:
    """The sections that adjoin the code. A linker marks some of them writable, such as the .got."""
    banks: list[list[Section]] = []
    for section in sorted(image.sections, key=lambda section: section.start):
        if not banks or section.start - banks[-1][-1].end >= SMALLEST_HOLE:
            banks.append([])
        banks[-1].append(section)
    for bank in banks:
        span = range(bank[0].start, max(section.end for section in bank))
        if image.entry in span and not any(probe in span for probe in probes if probe):
            return bank
    return []
