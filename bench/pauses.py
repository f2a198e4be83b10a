"""The longest pauses, their distribution, and what makes a young one long."""

from collections import Counter
from itertools import product
from math import ceil

from images import KIB, BenchmarkError, Build, Request
from runner import HEAPS, LEVELS, TENURE, Row, Table, census, object_space, run, table
from speed import SEVEN

CELL_BYTES = 8  # A `Cell` of the workloads, with its header.
LENGTHS = [round(10 ** (step / 8)) for step in range(16, 53)]

# What a young collection's work grows with: the field of `Request`, a large count of it, and how
# many of the named units each is.
YOUNG_TERMS = {
    "Each byte of the nursery": ("ballast", 900, CELL_BYTES),
    "Each 256-byte block of older objects that was stored to": ("dirty_blocks", 200, 1),
    "Each root": ("roots", 1000, 1),
    "Each `Pin`": ("pins", 300, 1),
    "Each word of the stack": ("stack_words", 1000, 1),
}
YOUNG_BASE = "Any young collection"
FULL = "A full collection, for each byte of the heap"
MARGIN = 1.25


def dense(build: Build) -> Request:
    return Request(ballast=object_space(build, TENURE) * 9 // 10 // CELL_BYTES)


def longest() -> Table:
    def row(workload: str) -> Row:
        figures: Row = {}
        for build in map(Build, LEVELS):
            request = dense(build) if workload == "dense" else Request()
            results = {"Allocating": run(build, TENURE, workload, request),
                       "`Collect()`": census(build, workload, request)}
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


def _young_pause(build: Build, counts: dict[str, int], nursery_bytes: int = 8 * KIB) -> int:
    request = Request(256 * KIB, nursery_bytes=nursery_bytes)._replace(**counts)
    result = run(build, TENURE, "young", request)
    if not result.values.get("was_young"):
        raise BenchmarkError(f"the worst case of a young collection took another kind: {request}")
    return result["instructions"]


def _young_bound(build: Build) -> dict[str, int]:
    """Takes each term's slope alone, adds a margin, and checks the sum on mixtures of them."""
    cells = {"ballast": YOUNG_TERMS["Each byte of the nursery"][1]}
    least = _young_pause(build, {})
    bound = {YOUNG_BASE: 100 * ceil(MARGIN * least / 100)}
    for name, (field, count, units) in YOUNG_TERMS.items():
        without = least if field in cells else _young_pause(build, cells)
        added = _young_pause(build, cells | {field: count}) - without
        bound[name] = ceil(MARGIN * added / (count * units))

    for shares in [(1, 1, 1, 1, 1), (4, 4, 4, 4, 4), (1, 20, 20, 20, 20), (4, 1, 10, 2, 10)]:
        counts = {field: count // share
                  for (field, count, _), share in zip(YOUNG_TERMS.values(), shares)}
        allowed = bound[YOUNG_BASE] + sum(bound[name] * units * counts[field]
                                          for name, (field, _, units) in YOUNG_TERMS.items())
        if (taken := _young_pause(build, counts, 8 * KIB // shares[0])) > allowed:
            raise BenchmarkError(f"a young pause took {taken}, over its bound, {allowed}: {counts}")
    return bound


def bounds() -> Table:
    def column(build: Build) -> Row:
        request = dense(build)
        full = max(census(build, "dense", request).pauses
                   + run(build, TENURE, "dense", request).pauses)
        return {**_young_bound(build), FULL: ceil(MARGIN * full / request.ram_bytes)}

    columns = table(column, map(Build, LEVELS), lambda build: f"`{build.level}`")
    return {name: {level: figures[name] for level, figures in columns.items()}
            for name in [YOUNG_BASE, *YOUNG_TERMS, FULL]}


def stack() -> Table:
    return table(lambda heap: {f"`{level}`": run(Build(level), heap, "stack")["stack"]
                               for level in LEVELS}, HEAPS, lambda heap: heap.name)
