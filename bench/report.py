"""Puts figures into the marked places of a Markdown page."""

import re
from collections.abc import Iterable

import sizing
import sizing_example
from footprint import both_cores
from images import BenchmarkError
from real_time import by_size
from runner import HEAPS, LEVELS, NANO, SHARED, Figures, Table
from summary import summary
from targets import losses, targets

# <!-- table: NAME, FIRST HEADING -->, and the table that follows it.
PLACE = re.compile(r"^(<!-- table: ([\w-]+), (.+?) -->\n)(?:\|.*\n)*", re.M)
SIZING = re.compile(r"^(<!-- formula: sizing -->\n```\n)[^`]*", re.M)
DECIMALS = {"%": 1, "×": 2}  # By the unit that ends a column's heading.


def _cell(table: Table, row: str, column: str) -> str:
    if column not in table[row]:
        return ""
    value = table[row][column]
    if value is None:
        return "out of memory"
    return f"{value:,.{DECIMALS.get(column.rpartition(', ')[2], 0)}f}"


def _lines(headings: list[str], rule: str, rows: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n"
                   for cells in [headings, ["---", *[rule] * (len(headings) - 1)], *rows])


def markdown(table: Table, corner: str) -> str:
    columns = max((list(row) for row in table.values()), key=len)
    return _lines([corner, *columns], "--:",
                  ([row, *(_cell(table, row, column) for column in columns)] for row in table))


def render(figures: Figures, name: str, corner: str) -> str:
    """A table that was measured, or one that is worked out from those."""
    if name == "targets":
        return _lines([corner, "Target", "Measured", "Verdict"], "---",
                      ([what, goal, measured, "met" if met else "**missed**"]
                       for what, goal, measured, met in targets(figures)))
    if name == "losses":
        return _lines([corner, *(f"`{level}`" for level in LEVELS)], "---", losses(figures))
    if name == "summary":
        rows = summary(figures)
        return _lines([corner, *next(rows)], "--:", rows)
    if name == "sizing-example":
        return markdown(sizing_example.table(), corner)
    if name == "headline":
        return markdown({allocator.name: figures["speed-Os"][allocator.name]
                         for allocator in [*HEAPS, NANO, SHARED]}, corner)
    if name == "real-time":
        return markdown(by_size(figures), corner)
    if name == "footprint":
        return markdown(both_cores(figures["size-m3"], figures["size-m0"]), corner)
    if name not in figures:
        raise BenchmarkError(f"a page asks for the table '{name}', which is not measured")
    return markdown(figures[name], corner)


def with_tables(page: str, figures: Figures) -> str:
    page = SIZING.sub(lambda place: place[1] + sizing.formula(), page)
    return PLACE.sub(lambda place: place[1] + render(figures, place[2], place[3]), page)
