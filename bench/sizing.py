"""The manual's formula for a heap's size, and the runs that hold it to its word."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from images import BenchmarkError, Build, Request
from runner import HEAPS, REAL_TIME, Allocator, Row, run, table
from speed import SWEPT, live_bytes

OVERHEAD = 1.13
FIXED_BYTES = 1000
SPARE_PIECES = 3  # One piece more than the held objects, and two for stale words on the stack.
LARGEST_BUFFER = 264  # Of the workloads', with its header.
MIX_LIVE_BYTES = 20_000  # As in workloads/hard.cpp.

# The headroom, as a share of the live data: enough to run at all, and never to overrun.
TO_RUN, TO_KEEP_UP = 0.25, 1.5

# A real-time heap leaves a quarter of its free memory whole. That is to hold three large requests.
LARGEST_TO_KEEP_UP = 12


class Case(NamedTuple):
    heap: Allocator
    workload: str
    request: Request
    may_overrun: bool = True


def formula() -> str:
    return (f"headroom = max({TO_RUN} × live, (held + {SPARE_PIECES}) × largest)\n"
            f"           or {TO_KEEP_UP} × live + {LARGEST_TO_KEEP_UP} × largest, "
            "for a real-time heap that must not overrun\n"
            f"Bytes    = {OVERHEAD} × (live + headroom) + {FIXED_BYTES}\n")


def _bytes(live: int, headroom: float) -> int:
    return round(OVERHEAD * (live + headroom) + FIXED_BYTES)


def advised_bytes(live: int, held: int, largest: int) -> int:
    return _bytes(live, max(TO_RUN * live, (held + SPARE_PIECES) * largest))


def real_time_bytes(live: int, largest: int) -> int:
    return _bytes(live, TO_KEEP_UP * live + LARGEST_TO_KEEP_UP * largest)


def _workloads(heap: Allocator, may_overrun: bool) -> Iterator[Case]:
    for workload, request in SWEPT.items():
        live = live_bytes(workload)
        ram_bytes = (advised_bytes(live, 1, LARGEST_BUFFER) if may_overrun
                     else real_time_bytes(live, LARGEST_BUFFER))
        yield Case(heap, workload, request._replace(ram_bytes=ram_bytes), may_overrun)


def _nested(heap: Allocator) -> Iterator[Case]:
    for held, largest, cells, collect in product([1, 4, 16], [1000, 8000], [160, 3200], [0, 1]):
        # The array is live too, from the moment that it is made.
        ram_bytes = advised_bytes(8 * (cells + held) + largest, held, largest)
        yield Case(heap, "nested", Request(ram_bytes, ballast=cells, census_every=collect,
                                           pins=held, largest_bytes=largest - 8))


def check(build: Build) -> None:
    """The workloads, and nested objects that split the free memory, fit where the formula says."""
    def fits(case: Case) -> Row:
        result = run(build, case.heap, case.workload, case.request)
        if not result.completed or (result["overruns"] != 0 and not case.may_overrun):
            raise BenchmarkError(
                f"{case.workload} {'overran' if result.completed else 'ran out of memory'} on "
                f"{case.heap.name}, in a heap that bench/sizing.py advises: {case.request}")
        return {}

    table(fits, [*(case for heap in HEAPS for case in [*_workloads(heap, True), *_nested(heap)]),
                 *_workloads(REAL_TIME, False)])
