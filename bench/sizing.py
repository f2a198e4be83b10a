"""The manual's formula for a heap's size, and the runs that hold it to its word."""

from collections.abc import Iterator
from itertools import product

from images import BenchmarkError, Build, Request
from runner import HEAPS, Allocator, Row, run, table
from speed import SWEPT, live_bytes

OVERHEAD = 1.1
FIXED_BYTES = 400
SPARE_PIECES = 3  # One piece more than the held objects, and two for stale words on the stack.
LARGEST_BUFFER = 264  # Of the workloads', with its header.


def formula() -> str:
    return (f"headroom = max(live / 4, (held + {SPARE_PIECES}) × largest)\n"
            f"Bytes    = {OVERHEAD} × (live + headroom) + {FIXED_BYTES}\n")


def advised_bytes(live: int, held: int, largest: int) -> int:
    headroom = max(live / 4, (held + SPARE_PIECES) * largest)
    return round(OVERHEAD * (live + headroom) + FIXED_BYTES)


def _cases() -> Iterator[tuple[str, Request]]:
    for workload, request in SWEPT.items():
        yield workload, request._replace(
            ram_bytes=advised_bytes(live_bytes(workload), 1, LARGEST_BUFFER))
    for held, largest, cells, collect in product([1, 4, 16], [1000, 8000], [160, 3200], [0, 1]):
        # The array is live too, from the moment that it is made.
        ram_bytes = advised_bytes(8 * (cells + held) + largest, held, largest)
        yield "nested", Request(ram_bytes, ballast=cells, census_every=collect, pins=held,
                                largest_bytes=largest - 8)


def check(build: Build) -> None:
    """The workloads, and nested objects that split the free memory, fit where the formula says."""
    def fits(key: tuple[Allocator, tuple[str, Request]]) -> Row:
        heap, (workload, request) = key
        if not run(build, heap, workload, request).completed:
            raise BenchmarkError(f"the sizing formula fails for {workload} on {heap.name}: "
                                 f"{request}")
        return {}

    table(fits, product(HEAPS, _cases()))
