"""The containers: instructions beside the standard library's, and flash for each element type."""

from itertools import product

from images import SETS, Build
from runner import HEAPS, LEVELS, NANO, NEWLIB, Allocator, Row, Table, flash_and_ram, run, table

CONTAINERS = ["String", "AppendFixed", "AppendFormat", "Vector", "Deque", "HashMap", "HashSet",
              "TreeMap", "TreeSet", "Function", "All"]
TITLES = {"AppendFixed": "`String` with `AppendFixed`",
          "AppendFormat": "`String` with `AppendFormat`", "All": "All eight"}


def row_name(allocator: Allocator, level: str) -> str:
    return f"{allocator.name}, `{level}`"


def instructions() -> Table:
    def row(key: tuple[str, Allocator]) -> Row:
        level, allocator = key
        return {workload: run(Build(level), allocator, workload).cost
                for workload in SETS["containers"]}

    return table(row, product(LEVELS, [*HEAPS, NANO, NEWLIB]), lambda key: row_name(key[1], key[0]))


def flash() -> Table:
    def row(container: str) -> Row:
        none, one, two = (flash_and_ram(Build("-Os"), program)[0]
                          for program in ("no_container", f"{container}_1", f"{container}_2"))
        return {"First": one - none, "Second": two - one}

    return table(row, CONTAINERS, lambda name: TITLES.get(name, f"`{name}`"))
