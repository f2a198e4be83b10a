"""A bound on a young collection that copies nothing: measured by terms, and tried on mixtures."""

from itertools import product
from math import ceil
from typing import NamedTuple

from images import KIB, BenchmarkError, Build, Request
from runner import TENURE, run

CELL_BYTES = 8  # A `Cell` of the workloads, with its header.
MARGIN = 1.25
BASE = "Any young collection"
NURSERY = "Each byte of the nursery"

# The handles are Pointers; or WeakPointers to survivors; or WeakPointers to garbage.
KINDS = ["young", "young_weak", "young_dead"]


class Term(NamedTuple):
    name: str
    field: str  # Of `Request`.
    large: int  # The value at which its slope is measured.
    kinds: list[str] = KINDS  # A strong reference would turn the garbage into survivors.


TERMS = [Term("Each 256-byte block of older objects that was stored to", "dirty_blocks", 200),
         Term("Each root", "roots", 1000),
         Term("Each `Pin`", "pins", 300, KINDS[:2])]

# The slopes are measured with nearly all of this nursery referred to.
USUAL = Request(256 * KIB, ballast=900, nursery_bytes=8 * KIB)
SMALLEST = USUAL._replace(ballast=0, nursery_bytes=256)

# A heap's KiB, its nursery's, the cells that are referred to, and a count for each term. They go
# far beyond what was measured.
MIXTURES = [(256, 8, 900, [200, 1000, 300]),
            (256, 2, 225, [50, 250, 75]),
            (256, 8, 900, [10, 50, 15]),
            (256, 2, 225, [200, 100, 150]),
            (4096, 2, 225, [0, 0, 0]),
            (4096, 2, 225, [4000, 0, 0]),
            (4096, 128, 15000, [4000, 1000, 300])]


def _pause(build: Build, kind: str, request: Request) -> int:
    result = run(build, TENURE, kind, request)
    if not result.values.get("was_young") or result["copied"]:
        raise BenchmarkError(f"the worst case of a young collection took another kind: {request}")
    return max(result.pauses)


def young_bound(build: Build) -> dict[str, int]:
    """The instructions for each term. It fails if some mixture takes more than their sum."""
    def slope(kinds: list[str], low: Request, high: Request, units: int) -> int:
        added = max(_pause(build, kind, high) - _pause(build, kind, low) for kind in kinds)
        return ceil(MARGIN * added / units)

    least = max(_pause(build, kind, SMALLEST) for kind in KINDS)
    bound = {BASE: 100 * ceil(MARGIN * least / 100),
             NURSERY: slope(KINDS, SMALLEST, USUAL, USUAL.nursery_bytes - SMALLEST.nursery_bytes)}
    for term in TERMS:
        bound[term.name] = slope(term.kinds, USUAL, USUAL._replace(**{term.field: term.large}),
                                 term.large)

    for kind, (heap_kib, nursery_kib, cells, counts) in product(KINDS, MIXTURES):
        request = Request(heap_kib * KIB, ballast=cells, nursery_bytes=nursery_kib * KIB)._replace(
            **{term.field: count for term, count in zip(TERMS, counts)})
        allowed = bound[BASE] + bound[NURSERY] * request.nursery_bytes + sum(
            bound[term.name] * count for term, count in zip(TERMS, counts))
        if (taken := _pause(build, kind, request)) > allowed:
            raise BenchmarkError(f"{kind} paused for {taken} at {build.level}, over its bound, "
                                 f"{allowed}: {request}")
    return bound
