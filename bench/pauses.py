"""The longest pauses, their distribution, and what makes a young one long."""

from collections import Counter
from itertools import product
from math import ceil

from images import BenchmarkError, Build, Request
from runner import (HEAPS, LEVELS, REAL_TIME, TENURE, Allocator, Row, Table, census, object_space,
                    run, table)
from speed import SEVEN
from young_bound import BASE, CELL_BYTES, MARGIN, TERMS, young_bound

LENGTHS = [round(10 ** (step / 8)) for step in range(16, 53)]
ADVISED_STACK = 600
FULL = "A full collection, for each byte of the heap"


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
            for name in [BASE, *(term.name for term in TERMS), FULL]}


def stack() -> Table:
    def depth(heap: Allocator, level: str) -> int:
        if (used := run(Build(level), heap, "stack")["stack"]) > ADVISED_STACK:
            raise BenchmarkError(f"{heap.name} took {used} bytes of stack at {level}, but "
                                 f"docs/performance.md advises {ADVISED_STACK}")
        return used

    return table(lambda heap: {f"`{level}`": depth(heap, level) for level in LEVELS}, HEAPS,
                 lambda heap: heap.name)
