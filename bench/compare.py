"""Finds the figures of Tenure's that have got worse."""

from collections.abc import Iterator

from measure import TENURE, Figures

TOLERANCE = 0.03


def _is_tenures(table: str, row: str, column: str) -> bool:
    if table.startswith("size"):
        return not column.startswith("Stock")
    return table == "pauses" or row.startswith(TENURE) or column.startswith(TENURE)


def _cells(figures: Figures) -> dict[tuple[str, str, str], float | None]:
    return {(name, row, column): value
            for name, table in figures.items() for row, cells in table.items()
            for column, value in cells.items() if _is_tenures(name, row, column)}


def regressions(published: Figures, measured: Figures) -> Iterator[str]:
    """Less is better, except for a percentage. A figure that comes or goes counts too."""
    before, after = _cells(published), _cells(measured)
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if old is None or new is None:
            worse = old != new
        else:
            loss = old - new if key[2].endswith("%") else new - old
            worse = loss > TOLERANCE * abs(old)
        if worse:
            yield f"{' / '.join(key)}: published {old}, measured {new}"
