"""Names every table that the benchmark measures."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import blocks
import container_tables
import footprint
import handles
import memory
import pauses
import real_time
import speed
from images import BenchmarkError, Build, Request
from runner import HEAPS, NANO, NEWLIB, PEERS, SHARED, TENURE, Figures, Table, run

SMALL, FAST = Build("-Os"), Build("-O2")

TABLES: dict[str, Callable[[], Table]] = {
    "speed-Os": lambda: speed.overview(SMALL, [*HEAPS, *PEERS]),
    "speed-O2": lambda: speed.overview(FAST, [*HEAPS, *PEERS]),
    "m0": lambda: speed.both_levels("cortex-m0", [*HEAPS, NANO, SHARED]),
    "second": lambda: speed.of_set("second", [*HEAPS, NANO, NEWLIB, SHARED]),
    "relinking": lambda: speed.of_set("relinking", [*HEAPS, SHARED]),
    "uses": handles.uses,
    "destructors": handles.destructors,
    "blocks": blocks.instructions,
    "other-ram": lambda: speed.other_ram(SMALL),
    "sweep-Os": lambda: speed.sweep(SMALL),
    "sweep-O2": lambda: speed.sweep(FAST),
    "crowding": lambda: speed.crowding(SMALL),
    "nursery": lambda: speed.nursery(SMALL),
    "memory": lambda: memory.needs(SMALL),
    "pauses": pauses.longest,
    "distribution": pauses.distribution,
    "bounds": pauses.bounds,
    "copy": lambda: pauses.copy(SMALL),
    "stack": pauses.stack,
    **{f"real-time-{kib}": partial(real_time.runs, kib) for kib in real_time.ROUNDS},
    "real-time-limits": real_time.limits,
    "real-time-cases": real_time.cases,
    "real-time-mixes": real_time.mixes,
    "real-time-pace": real_time.pace,
    "size-m3": lambda: footprint.sizes("cortex-m3"),
    "size-m0": lambda: footprint.sizes("cortex-m0"),
    "containers": container_tables.instructions,
    "container-sizes": container_tables.flash,
}


def check_meter() -> None:
    short, long = (run(SMALL, TENURE, "calibration", Request(ballast=turns))["instructions"]
                   for turns in (1, 100_001))
    if long - short != 200_000:
        raise BenchmarkError(f"the meter counted {long - short} for a loop of 200000 instructions")
    call = run(SMALL, TENURE, "copy", Request(ballast=100))  # It counts one call and no more.
    if not 0 <= call["instructions"] - max(call.pauses) <= 40:
        raise BenchmarkError(f"the meter took a call of {call['instructions']} instructions for a "
                             f"pause of {max(call.pauses)}")


def measure(names: list[str]) -> Figures:
    check_meter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tables = {name: pool.submit(TABLES[name]) for name in names}
        return {name: table.result() for name, table in tables.items()}
