"""`Allocate` and `Free`, beside the C library's `malloc` and `free`."""

from images import SETS, Build
from runner import HEAPS, NANO, NEWLIB, TENURE, Allocator, Row, Table, flash_and_ram, table
from speed import FLASH, costs


def instructions() -> Table:
    build = Build("-Os")

    def row(allocator: Allocator) -> Row:
        figures = costs(build, allocator, SETS["blocks"])
        if allocator == TENURE:
            figures[FLASH] = flash_and_ram(build, "gc_blocks")[0] - flash_and_ram(build, "gc")[0]
        return figures

    return table(row, [*HEAPS, NANO, NEWLIB], row_name)


def row_name(allocator: Allocator) -> str:
    return allocator.name.replace("`new`", "`malloc`")
