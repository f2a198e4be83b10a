"""Runs workloads for the tables: each run once, in parallel, and with its checksum compared."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeVar

from images import SET_OF, BenchmarkError, Build, Image, Request, Result, added_flash_and_ram

# A figure is null where the allocator ran out of memory, and absent where it cannot run at all.
Row = dict[str, float | None]
Table = dict[str, Row]
Figures = dict[str, Table]
Key = TypeVar("Key")

LEVELS = ["-Os", "-O2"]
PAUSE = 5000


class Allocator(NamedTuple):
    name: str
    image: str
    size_program: str | None = None
    libc: str = "newlib-nano"

    def at(self, level: str) -> str:
        """Names its row in a table of both levels."""
        return f"{self.name}, `{level}`"


TENURE = Allocator("Tenure", "tenure", "gc")
REAL_TIME = Allocator(f"Tenure, `RealTime{{{PAUSE}}}`", "real_time", "gc_real_time")
CENSUS = Allocator("Tenure, with a census", "census")
NANO = Allocator("newlib-nano `new`", "new_delete", "stock_new")
NEWLIB = Allocator("newlib `new`", "new_delete", "stock_new", "newlib")
SHARED = Allocator("`make_shared`", "shared_ptr", "stock_shared")
POOL = Allocator("Fixed pool", "pool")
BUMP = Allocator("Bump, never frees", "bump")
HEAPS = [TENURE, REAL_TIME]
PEERS = [NANO, NEWLIB, SHARED, POOL, BUMP]

_building: defaultdict[Build, Lock] = defaultdict(Lock)
_image = cache(Image)
_checksums: dict[tuple[str, int], int] = {}


def check_checksum(workload: str, request: Request, result: Result) -> None:
    """Every run that completes must agree with the others of its workload."""
    if result.values.get("steps"):
        agreed = _checksums.setdefault((workload, request.ballast), result["checksum"])
        if result["checksum"] != agreed:
            raise BenchmarkError(f"{workload} gave checksum {result['checksum']}, but {agreed} "
                                 f"elsewhere: {request}")


@cache
def _run(build: Build, image_name: str, workload: str, request: Request) -> Result:
    with _building[build]:
        image = _image(build, SET_OF[workload], image_name)
    result = image.run(workload, request)
    check_checksum(workload, request, result)
    return result


def run(build: Build, allocator: Allocator, workload: str, request: Request = Request()) -> Result:
    if allocator == REAL_TIME:
        request = request._replace(pause=request.pause or PAUSE)
    return _run(build._replace(libc=allocator.libc), allocator.image, workload, request)


def built(build: Build, program: str) -> Path:
    with _building[build]:
        return build.make(program) / f"{program}.elf"


def flash_and_ram(build: Build, program: str) -> tuple[int, int]:
    with _building[build]:
        return added_flash_and_ram(build, program)


def object_space(build: Build, heap: Allocator, ram_bytes: int = Request().ram_bytes) -> int:
    """The free bytes of a new heap."""
    return run(build, heap, "churn", Request(ram_bytes, rounds=0))["object_space"]


def census(build: Build, workload: str, request: Request = Request()) -> Result:
    """A run that calls `GC::Collect()` every so often and at its peaks, and reports the most that
    was `live`."""
    allocator = TENURE if workload == "lisp" else CENSUS
    return run(build, allocator, workload, request._replace(census_every=499))


def worst(figures: Iterable[float | None]) -> float | None:
    """The largest, or None if any is."""
    listed = list(figures)
    return None if None in listed else max(figure for figure in listed if figure is not None)


def table(row: Callable[[Key], Row], keys: Iterable[Key],
          name: Callable[[Key], str] = str) -> Table:
    listed = list(keys)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(map(name, listed), pool.map(row, listed)))
