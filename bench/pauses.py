"""The longest pauses, their distribution, and what makes a young one or a copy long."""

from collections import Counter
from itertools import product
from math import ceil

from images import KIB, BenchmarkError, Build, Request
from runner import (HEAPS, LEVELS, REAL_TIME, TENURE, Allocator, Row, Table, census, object_space,
                    run, table)
from speed import OTHER_RAM_KIB, SEVEN, other_ram_name
from young_bound import BASE, CELL_BYTES, MARGIN, NURSERY, TERMS, young_bound

LENGTHS = [round(10 ** (step / 8)) for step in range(16, 53)]
ADVISED_STACK = 600
FULL = "A full collection, for each byte of the heap"

KIB_OF_CELLS = KIB // CELL_BYTES
COPIES = {
    "1 KiB of survivors": Request(ballast=KIB_OF_CELLS),
    "8 KiB of survivors": Request(ballast=8 * KIB_OF_CELLS),
    "1 KiB, beside 8 KiB of old objects": Request(ballast=KIB_OF_CELLS, filler_bytes=8 * KIB),
    "1 KiB, beside 32 KiB of old objects": Request(ballast=KIB_OF_CELLS, filler_bytes=32 * KIB),
    "1 KiB, with 100 raw pointers on the stack": Request(ballast=KIB_OF_CELLS, stack_words=100),
}


def dense(build: Build) -> Request:
    return Request(ballast=object_space(build, TENURE) * 9 // 10 // CELL_BYTES)


def longest() -> Table:
    def row(workload: str) -> Row:
        figures: Row = {}
        for build in map(Build, LEVELS):
            request = dense(build) if workload == "dense" else Request()
            results = {"Default": run(build, TENURE, workload, request),
                       "`Collect()`": census(build, workload, request)}
            if workload != "dense":
                results["Real-time"] = run(build, REAL_TIME, workload)
            figures |= {f"{name}, `{build.level}`": result.longest_pause
                        for name, result in results.items()}
        return figures

    return table(row, [*SEVEN, "dense"])


def distribution() -> Table:
    """For each length, how many pauses of all the workloads were at least that long."""
    rows: Table = {}
    for level, heap in product(LEVELS, HEAPS):
        pauses = sum((run(Build(level), heap, workload).pauses for workload in SEVEN),
                     Counter[int]())
        lengths = [*(length for length in LENGTHS if length < max(pauses)), max(pauses)]
        rows[f"{heap.name}, `{level}`"] = {
            str(least): sum(count for length, count in pauses.items() if length >= least)
            for least in lengths}
    return rows


def bounds() -> Table:
    def column(build: Build) -> Row:
        request = dense(build)
        full = max(census(build, "dense", request).pauses
                   + run(build, TENURE, "dense", request).pauses)
        return {**young_bound(build), FULL: ceil(MARGIN * full / request.ram_bytes)}

    columns = table(column, map(Build, LEVELS), lambda build: f"`{build.level}`")
    return {name: {level: figures[name] for level, figures in columns.items()}
            for name in [BASE, NURSERY, *(term.name for term in TERMS), FULL]}


def copy(build: Build) -> Table:
    """The whole pause of a young collection that copies, in a heap of 64 KiB."""
    def pause(request: Request) -> int:
        result = run(build, TENURE, "copy", request)
        if not (result.values.get("was_young") and result["copied"]):
            raise BenchmarkError(f"the young collection was another kind, or no copy: {request}")
        return result["instructions"]

    def row(name: str) -> Row:
        request = COPIES[name]._replace(nursery_bytes=12 * KIB)
        return {other_ram_name(kib): pause(request._replace(other_ram_bytes=kib * KIB))
                for kib in OTHER_RAM_KIB}

    return table(row, COPIES)


def stack() -> Table:
    def depth(heap: Allocator, level: str) -> int:
        if (used := run(Build(level), heap, "stack")["stack"]) > ADVISED_STACK:
            raise BenchmarkError(f"{heap.name} took {used} bytes of stack at {level}, but "
                                 f"docs/performance.md advises {ADVISED_STACK}")
        return used

    return table(lambda heap: {f"`{level}`": depth(heap, level) for level in LEVELS}, HEAPS,
                 lambda heap: heap.name)
