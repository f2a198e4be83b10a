"""The RAM that workloads need, and the flash and RAM of each component."""

from bisect import bisect_left
from itertools import product

from images import KIB, BenchmarkError, Build, Request
from runner import (HEAPS, NANO, NEWLIB, POOL, SHARED, Allocator, Row, Table, flash_and_ram, run,
                    table)
from speed import SWEPT, live_bytes

LARGEST = "Largest block, %"
GC = "`gc`: `Make`, `Pointer`, `Collect`"

# Each component's program, and the same program on the stock libraries.
COMPONENTS = {
    "`atexit`, 32 entries": ("atexit", "stock_atexit"),
    "`atexit_discard`": ("atexit_discard", "stock_atexit"),
    "`guards`": ("guards", "stock_guards"),
    "`no_heap`": ("no_heap", "stock_hooks"),
    GC: ("gc", "stock_new"),
    "and `WeakPointer`, `Pin`, `new (p)`, `RunWithHeap`": ("gc_handles", None),
    "and `Verify`, `SetStress`, `GetStats`": ("gc_debug", None),
}

# The sizing formula. Stale words on the stack are allowed for as two more objects held in place.
OVERHEAD = {"tenure": 1.1, "real_time": 1.15}
FIXED_BYTES = 400
SPARE_PIECES = 3


def sizing_formula() -> str:
    return (f"headroom = max(live / 4, (held + {SPARE_PIECES}) × largest)\n"
            f"Bytes    = {OVERHEAD['tenure']} × (live + headroom) + {FIXED_BYTES}\n")


def advised_bytes(heap: Allocator, live: int, held: int, largest: int) -> int:
    headroom = max(live / 4, (held + SPARE_PIECES) * largest)
    return round(OVERHEAD[heap.image] * (live + headroom) + FIXED_BYTES)


def check_sizing(build: Build) -> None:
    """The workloads, and nested objects that split the free memory, fit where the formula says."""
    for heap in HEAPS:
        cases = []
        for workload, request in SWEPT.items():
            ram_bytes = advised_bytes(heap, live_bytes(workload), held=1, largest=264)
            cases.append((workload, request._replace(ram_bytes=ram_bytes)))
        for held, largest, cells, collect in product([1, 4, 16], [1000, 8000], [160, 3200], [0, 1]):
            # The array is live too, from the moment that it is made.
            ram_bytes = advised_bytes(heap, 8 * (cells + held) + largest, held, largest)
            cases.append(("nested", Request(ram_bytes, ballast=cells, census_every=collect,
                                            pins=held, largest_bytes=largest - 8)))
        for workload, request in cases:
            if not run(build, heap, workload, request).completed:
                raise BenchmarkError(f"the sizing formula fails for {workload} on {heap.name}: "
                                     f"{request}")


def needs(build: Build) -> Table:
    def smallest_heap(allocator: Allocator, workload: str) -> int | None:
        sizes = range(4 * KIB, 64 * KIB + 1, 256)
        first = bisect_left(sizes, True, key=lambda size: run(
            build, allocator, workload, Request(ram_bytes=size)).completed)
        return sizes[first] if first < len(sizes) else None

    def row(allocator: Allocator) -> Row:
        figures: Row = {f"Smallest heap, {workload}": smallest_heap(allocator, workload)
                        for workload in ("trees", "messages")}
        if allocator != SHARED:  # It has no way to try an allocation.
            result = run(build, allocator, "fragmentation")
            figures[LARGEST] = round(100 * result["largest"] / (64 * KIB - result["kept"]), 1)
        return figures

    return table(row, [HEAPS[0], NANO, NEWLIB, SHARED, POOL], lambda allocator: allocator.name)


def sizes(cpu: str) -> Table:
    def row(level: str, ours: str, stock: str | None) -> Row:
        build = Build(level, cpu)
        figures: Row = dict(zip(["Flash", "RAM"], flash_and_ram(build, ours)))
        if stock:
            figures.update(zip(["Stock flash", "Stock RAM"], flash_and_ram(build, stock)))
        return figures

    rows = {name: row("-Os", *programs) for name, programs in COMPONENTS.items()}
    return rows | {f"{GC}, with LTO": row("-Os -flto", *COMPONENTS[GC])}
