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

# The headroom, as a share of the live data: enough to run at all, and never to overrun.
TO_RUN, TO_KEEP_UP = 0.25, 1.5


class Case(NamedTuple):
    heap: Allocator
    workload: str
    request: Request
    may_overrun: bool = True


def formula() -> str:
    return (f"share    = {TO_RUN}, or {TO_KEEP_UP} for a real-time heap that must not overrun\n"
            f"headroom = max(share × live, (held + {SPARE_PIECES}) × largest)\n"
            f"Bytes    = {OVERHEAD} × (live + headroom) + {FIXED_BYTES}\n")


def advised_bytes(share: float, live: int, held: int, largest: int) -> int:
    headroom = max(share * live, (held + SPARE_PIECES) * largest)
    return round(OVERHEAD * (live + headroom) + FIXED_BYTES)


def _workloads(heap: Allocator, share: float) -> Iterator[Case]:
    for workload, request in SWEPT.items():
        ram_bytes = advised_bytes(share, live_bytes(workload), 1, LARGEST_BUFFER)
        yield Case(heap, workload, request._replace(ram_bytes=ram_bytes), share == TO_RUN)


def _nested(heap: Allocator) -> Iterator[Case]:
    for held, largest, cells, collect in product([1, 4, 16], [1000, 8000], [160, 3200], [0, 1]):
        # The array is live too, from the moment that it is made.
        ram_bytes = advised_bytes(TO_RUN, 8 * (cells + held) + largest, held, largest)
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

    table(fits, [*(case for heap in HEAPS for case in [*_workloads(heap, TO_RUN), *_nested(heap)]),
                 *_workloads(REAL_TIME, TO_KEEP_UP)])
