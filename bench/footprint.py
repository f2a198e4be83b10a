"""The flash and RAM of each component."""

from typing import NamedTuple

from images import Build
from runner import Row, Table, flash_and_ram, table


class Component(NamedTuple):
    """A program of sizes/, and the same program on the stock libraries."""

    name: str
    program: str
    stock: str | None = None
    build: Build = Build("-Os")


COMPONENTS = [
    Component("`atexit`, 32 entries", "atexit", "stock_atexit"),
    Component("`atexit_discard`", "atexit_discard", "stock_atexit"),
    Component("`guards`", "guards", "stock_guards"),
    Component("`no_heap`", "no_heap", "stock_hooks"),
    Component("`no_unwind`, on full newlib", "no_unwind", "stock_new", Build("-Os", libc="newlib")),
    Component("`gc`: `Make`, `Pointer`, `Collect`", "gc", "stock_new"),
    Component("and `WeakPointer`, `Pin`, `new (p)`, `RunWithHeap`", "gc_handles"),
    Component("and `Verify`, `SetStress`, `GetStats`", "gc_debug"),
    Component("`gc`, with `RealTime`", "gc_real_time"),
    Component("`gc`, with LTO", "gc", "stock_new", Build("-Os -flto")),
]


def sizes(cpu: str) -> Table:
    def row(component: Component) -> Row:
        build = component.build._replace(cpu=cpu)
        figures: Row = dict(zip(["Flash", "RAM"], flash_and_ram(build, component.program)))
        if component.stock:
            figures.update(zip(["Stock flash", "Stock RAM"], flash_and_ram(build, component.stock)))
        return figures

    return table(row, COMPONENTS, lambda component: component.name)


def both_cores(m3: Table, m0: Table) -> Table:
    return {name: row | {f"{column}, M0": figure for column, figure in m0[name].items()
                         if column.lower().endswith("flash")} for name, row in m3.items()}
