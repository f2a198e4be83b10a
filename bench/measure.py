"""Takes every measurement that docs/performance.md publishes."""

import os
from bisect import bisect_left
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from images import PAINT_STACK, TIME_PAUSES, BenchmarkError, Request, build, flash_and_ram, run

# A figure is null where the allocator ran out of memory, and absent where it cannot run at all.
Row = dict[str, float | None]
Table = dict[str, Row]
Figures = dict[str, Table]
Key = TypeVar("Key")

TENURE = "Tenure"
NANO = "newlib-nano `new`"
NEWLIB = "newlib `new`"
SHARED = "`make_shared`"
POOL = "Fixed pool"
BUMP = "Bump, never frees"
SMALL_TENURE = f"{TENURE}, `-Os`"
SMALL_NANO = f"{NANO}, `-Os`"

TIMED = ["churn", "trees", "messages", "cycles", "events", "table"]
LIVE_PERCENTS = [25, 50, 70, 80, 90, 95]
LINK_BYTES = 24  # A `Link` of workloads.hpp, with its header.
CELL_BYTES = 8  # And a `Cell`.
NURSERIES = [2048, 8192]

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


def table(row: Callable[[Key], Row], keys: list[Key], name: Callable[[Key], str] = str) -> Table:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(map(name, keys), pool.map(row, keys)))


def check_bounds(workload: str, request: Request, report: dict[str, int]) -> None:
    """The formulas of docs/performance.md."""
    nursery = request.nursery_bytes or request.ram_bytes
    bounds = {"young_pause": 20 * nursery + 25000, "full_pause": 20 * request.ram_bytes,
              "stack": 256}
    for figure, bound in bounds.items():
        if report.get(figure, 0) > bound:
            raise BenchmarkError(f"{workload}: {figure} is {report[figure]}, over the documented "
                                 f"bound of {bound}: {request}")


class Bench:
    def __init__(self) -> None:
        nano = build("cortex-m3", "newlib-nano", "-O2", "bench_tenure", "bench_new_delete",
                     "bench_shared_ptr", "bench_pool", "bench_bump")
        newlib = build("cortex-m3", "newlib", "-O2", "bench_new_delete")
        small = build("cortex-m3", "newlib-nano", "-Os", "bench_tenure", "bench_new_delete")
        self.images = {TENURE: nano / "bench_tenure.elf", NANO: nano / "bench_new_delete.elf",
                       NEWLIB: newlib / "bench_new_delete.elf",
                       SHARED: nano / "bench_shared_ptr.elf", POOL: nano / "bench_pool.elf",
                       BUMP: nano / "bench_bump.elf", SMALL_TENURE: small / "bench_tenure.elf",
                       SMALL_NANO: small / "bench_new_delete.elf"}
        self.checksums: dict[tuple[str, int], int] = {}
        self.object_space = self.run(TENURE, "churn")["object_space"]

    def run(self, allocator: str, workload: str, request: Request = Request()) -> dict[str, int]:
        """Every run that completes must agree with the others of its workload."""
        report = run(self.images[allocator], workload, request)
        if report.get("steps"):
            agreed = self.checksums.setdefault((workload, request.ballast), report["checksum"])
            if report["checksum"] != agreed:
                raise BenchmarkError(f"{workload} on {allocator} gave checksum "
                                     f"{report['checksum']}, but {agreed} elsewhere: {request}")
        if allocator == TENURE:
            check_bounds(workload, request, report)
        return report

    def cost(self, allocator: str, workload: str, request: Request = Request()) -> Row:
        report = self.run(allocator, workload, request)
        if "out_of_memory" in report:
            return {workload: None}
        steps = report["steps"]
        return {workload: round(report["instructions"] / steps, 1)} if steps else {}

    def speed(self, allocator: str) -> Row:
        return {name: cost for workload in TIMED
                for name, cost in self.cost(allocator, workload).items()}

    def smallest_heap(self, allocator: str, workload: str) -> int | None:
        sizes = range(2048, 65536 + 1, 256)
        first = bisect_left(sizes, True, key=lambda size: "steps" in self.run(
            allocator, workload, Request(ram_bytes=size)))
        return sizes[first] if first < len(sizes) else None

    def memory(self, allocator: str) -> Row:
        row: Row = {f"Smallest heap, {workload}": self.smallest_heap(allocator, workload)
                    for workload in ("trees", "messages")}
        if allocator != SHARED:  # It has no way to try an allocation.
            report = self.run(allocator, "fragmentation")
            row["Largest block, %"] = round(100 * report["largest"] / (65536 - report["kept"]), 1)
        return row

    def crowding(self, percent: int) -> Row:
        request = Request(ballast=self.object_space * percent // 100 // LINK_BYTES)
        return {f"{allocator}, {workload}": self.cost(allocator, workload, request)[workload]
                for allocator in (TENURE, NANO) for workload in ("crowded", "turnover")}

    def pauses(self, workload: str) -> Row:
        cells = self.object_space * 9 // 10 // CELL_BYTES
        usual = Request(ballast=cells if workload == "dense" else 0, probe=TIME_PAUSES)
        report = self.run(TENURE, workload, usual)
        row: Row = {"Young": report["young_pause"]}
        for nursery in NURSERIES:
            bounded = self.run(TENURE, workload, usual._replace(nursery_bytes=nursery))
            row[f"Young, {nursery // 1024} KiB nursery"] = bounded["young_pause"]
        if report["full_collections"] != 0:
            row["Full"] = report["full_pause"]
        row["Full, forced"] = self.run(TENURE, workload, usual._replace(full_every=4))["full_pause"]
        painted = usual._replace(probe=PAINT_STACK, full_every=4)
        row["Stack, bytes"] = self.run(TENURE, workload, painted)["stack"]
        row["Stack at `-Os`"] = self.run(SMALL_TENURE, workload, painted)["stack"]
        return row

    def nursery(self, size: int) -> Row:
        request = Request(nursery_bytes=size)
        return {workload: self.cost(TENURE, workload, request)[workload] for workload in TIMED}


def sizes(cpu: str) -> Table:
    plain = build(cpu, "newlib-nano", "-Os", "sizes") / "sizes"
    whole = build(cpu, "newlib-nano", "-Os -flto", "size_empty", "size_gc", "size_stock_new")

    def added(directory: Path, program: str | None, flash: str, ram: str) -> Row:
        if program is None:
            return {}
        size, empty = (flash_and_ram(directory / f"size_{name}.elf") for name in (program, "empty"))
        return {flash: size[0] - empty[0], ram: size[1] - empty[1]}

    def row(directory: Path, ours: str, stock: str | None) -> Row:
        return (added(directory, ours, "Flash", "RAM")
                | added(directory, stock, "Stock flash", "Stock RAM"))

    rows = {name: row(plain, *programs) for name, programs in COMPONENTS.items()}
    return rows | {f"{GC}, with LTO": row(whole / "sizes", *COMPONENTS[GC])}


def measure() -> Figures:
    bench = Bench()
    return {
        "speed": table(bench.speed, [TENURE, NANO, NEWLIB, SHARED, POOL, BUMP]),
        "speed-os": table(bench.speed, [SMALL_TENURE, SMALL_NANO]),
        "memory": table(bench.memory, [TENURE, NANO, NEWLIB, SHARED, POOL]),
        "crowding": table(bench.crowding, LIVE_PERCENTS, lambda percent: f"{percent}%"),
        "pauses": table(bench.pauses, [*TIMED, "dense"]),
        "nursery": table(bench.nursery, NURSERIES, lambda size: f"{TENURE}, {size // 1024} KiB"),
        "size-m0": sizes("cortex-m0"),
        "size-m3": sizes("cortex-m3"),
    }
