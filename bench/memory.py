"""The RAM that workloads need, and what is left of it after fragmenting."""

from bisect import bisect_left

from images import KIB, Build, Request
from runner import HEAPS, NANO, NEWLIB, POOL, SHARED, Allocator, Row, Table, run, table

LARGEST = "Largest block, %"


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

    return table(row, [*HEAPS, NANO, NEWLIB, SHARED, POOL], lambda allocator: allocator.name)
