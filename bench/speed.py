"""Instructions per step: by allocator, by the heap's size, the nursery's and the other RAM's."""

from itertools import product

from images import KIB, SETS, SIX, Build, Request
from runner import (HEAPS, LEVELS, NANO, TENURE, Allocator, Row, Table, census, flash_and_ram,
                    object_space, run, table, worst)

SEVEN = [*SIX, "lisp"]
LONGEST, FLASH, LIVE = "Longest pause", "Flash", "Live bytes"
RATIOS = [1.25, 1.5, 2, 3, 4, 6, 8]
OTHER_RAM_KIB = [0, 64, 448]
LINK_BYTES = 24  # A `Link` of workloads/first.cpp, with its header.

# Eight times what churn keeps is less than the smallest heap, so turnover stands in for it.
SWEPT = {"turnover": Request(ballast=16 * KIB // LINK_BYTES)} | dict.fromkeys(SEVEN[1:], Request())


def costs(build: Build, allocator: Allocator, workloads: list[str],
          request: Request = Request()) -> Row:
    """With the longest pause of them all, if the allocator has pauses."""
    results = {workload: run(build, allocator, workload, request) for workload in workloads}
    row: Row = {workload: result.cost for workload, result in results.items()
                if result.values.get("steps") != 0}
    if allocator in HEAPS:
        row[LONGEST] = worst(result.longest_pause for result in results.values())
    return row


def overview(build: Build, allocators: list[Allocator]) -> Table:
    def row(allocator: Allocator) -> Row:
        figures = costs(build, allocator, SEVEN if allocator in HEAPS else SIX)
        if allocator.size_program:
            sized = build._replace(libc=allocator.libc)
            figures[FLASH] = flash_and_ram(sized, allocator.size_program)[0]
        return figures

    return table(row, allocators, lambda allocator: allocator.name)


def both_levels(cpu: str, allocators: list[Allocator]) -> Table:
    return {f"{name}, `{level}`": row for level in LEVELS
            for name, row in overview(Build(level, cpu), allocators).items()}


def of_set(name: str, allocators: list[Allocator]) -> Table:
    return table(lambda key: costs(Build(key[0]), key[1], SETS[name]),
                 product(LEVELS, allocators), lambda key: key[1].at(key[0]))


def other_ram_name(kib: int) -> str:
    return f"{kib} KiB" if kib else "None"


def other_ram(build: Build) -> Table:
    return table(lambda kib: costs(build, TENURE, SEVEN, Request(other_ram_bytes=kib * KIB)),
                 OTHER_RAM_KIB, other_ram_name)


def live_bytes(workload: str) -> int:
    """The same at every level, so the faster is used."""
    return census(Build("-O2"), workload, SWEPT.get(workload, Request()))["live"]


def ratio_name(ratio: float) -> str:
    return f"{ratio}×"


def sweep(build: Build) -> Table:
    def row(workload: str) -> Row:
        live = live_bytes(workload)
        requests = {ratio_name(ratio): SWEPT[workload]._replace(ram_bytes=round(ratio * live))
                    for ratio in RATIOS}
        return {LIVE: live, **{name: run(build, TENURE, workload, request).cost
                               for name, request in requests.items()}}

    return table(row, SWEPT)


def crowding(build: Build) -> Table:
    def row(percent: int) -> Row:
        request = Request(ballast=object_space(build, TENURE) * percent // 100 // LINK_BYTES)
        return {f"{allocator.name}, {workload}": run(build, allocator, workload, request).cost
                for allocator in (TENURE, NANO) for workload in ("crowded", "turnover")}

    return table(row, [50, 70, 80, 90, 95], lambda percent: f"{percent}%")


def nursery(build: Build) -> Table:
    return table(lambda size: costs(build, TENURE, SEVEN, Request(nursery_bytes=size * KIB)),
                 [2, 8], lambda size: f"{size} KiB")
