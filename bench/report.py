"""Puts figures into the tables of a Markdown page."""

import re

from measure import Figures, Table

# <!-- table: NAME, FIRST HEADING -->, and the table that follows it.
PLACE = re.compile(r"^(<!-- table: ([\w-]+), (.+?) -->\n)(?:\|.*\n)*", re.M)


def _cell(table: Table, row: str, column: str) -> str:
    if column not in table[row]:
        return ""
    value = table[row][column]
    if value is None:
        return "out of memory"
    return f"{value:.1f}" if column.endswith("%") else f"{value:,.0f}"


def markdown(table: Table, corner: str) -> str:
    columns = max((list(row) for row in table.values()), key=len)
    rows = [[corner, *columns], ["---", *["--:"] * len(columns)]]
    rows += [[row, *(_cell(table, row, column) for column in columns)] for row in table]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in rows)


def with_tables(page: str, figures: Figures) -> str:
    return PLACE.sub(lambda place: place[1] + markdown(figures[place[2]], place[3]), page)
