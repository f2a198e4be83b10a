"""A bound on the default heap's young pauses: measured term by term, and tried on mixtures."""

from itertools import product
from math import ceil
from typing import NamedTuple

from images import KIB, BenchmarkError, Build, Request
from runner import TENURE, run

CELL_BYTES = 8  # A `Cell` of the workloads, with its header.
MARGIN = 1.25
BASE = "Any young collection"

# The handles are Pointers; or WeakPointers to survivors; or WeakPointers to garbage.
KINDS = ["young", "young_weak", "young_dead"]


class Term(NamedTuple):
    name: str
    field: str  # Of `Request`.
    large: int  # The value at which its slope is measured.
    units: int = 1  # How many of the named units each is.
    kinds: list[str] = KINDS  # A strong reference would turn the garbage into survivors.


NURSERY = Term("Each byte of young objects", "ballast", 900, CELL_BYTES)
TERMS = [NURSERY,
         Term("Each 256-byte block of older objects that was stored to", "dirty_blocks", 200),
         Term("Each root", "roots", 1000),
         Term("Each `Pin`", "pins", 300, kinds=KINDS[:2]),
         Term("Each word of the stack", "stack_words", 1000, kinds=KINDS[:2])]

# A heap's KiB, its nursery's, and a count for each term. They go far beyond what was measured.
MIXTURES = [(256, 8, [900, 200, 1000, 300, 1000]),
            (256, 2, [225, 50, 250, 75, 250]),
            (256, 8, [900, 10, 50, 15, 50]),
            (256, 2, [225, 200, 100, 150, 100]),
            (4096, 2, [225, 0, 0, 0, 0]),
            (4096, 2, [225, 4000, 0, 0, 0]),
            (4096, 128, [15000, 4000, 1000, 300, 1000])]


def _pause(build: Build, kind: str, counts: dict[str, int], heap_kib: int = 256,
           nursery_kib: int = 8) -> int:
    request = Request(heap_kib * KIB, nursery_bytes=nursery_kib * KIB)._replace(**counts)
    result = run(build, TENURE, kind, request)
    if not result.values.get("was_young"):
        raise BenchmarkError(f"the worst case of a young collection took another kind: {request}")
    return result["instructions"]


def _slope(build: Build, kind: str, term: Term) -> float:
    without = {} if term == NURSERY else {NURSERY.field: NURSERY.large}
    added = _pause(build, kind, without | {term.field: term.large}) - _pause(build, kind, without)
    return added / (term.large * term.units)


def young_bound(build: Build) -> dict[str, int]:
    """The instructions for each term. It fails if some mixture takes more than their sum."""
    bound = {BASE: 100 * ceil(MARGIN * max(_pause(build, kind, {}) for kind in KINDS) / 100)}
    for term in TERMS:
        bound[term.name] = ceil(MARGIN * max(_slope(build, kind, term) for kind in term.kinds))

    for kind, (heap_kib, nursery_kib, numbers) in product(KINDS, MIXTURES):
        counts = {term.field: number for term, number in zip(TERMS, numbers)}
        allowed = bound[BASE] + sum(bound[term.name] * term.units * counts[term.field]
                                    for term in TERMS)
        if (taken := _pause(build, kind, counts, heap_kib, nursery_kib)) > allowed:
            raise BenchmarkError(f"{kind} paused for {taken} in {heap_kib} KiB at {build.level}, "
                                 f"over its bound, {allowed}: {counts}")
    return bound
