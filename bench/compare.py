"""Finds the figures of Tenure's that have got worse."""

from collections.abc import Iterator

from runner import PEERS, Figures

TOLERANCE = 0.03
NOT_TENURES = ("Stock", *(peer.name for peer in PEERS))


def _cells(figures: Figures) -> dict[tuple[str, str, str], float | None]:
    return {(name, row, column): value
            for name, table in figures.items() for row, cells in table.items()
            for column, value in cells.items()
            if not row.startswith(NOT_TENURES) and not column.startswith(NOT_TENURES)}


def regressions(published: Figures, measured: Figures) -> Iterator[str]:
    """Compares the tables that were measured. Less is better, except for the largest block. A
    figure that comes or goes counts too."""
    before = _cells({name: published.get(name, {}) for name in measured})
    after = _cells(measured)
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if old is None or new is None:
            worse = old != new
        else:
            loss = old - new if key[2].startswith("Largest block") else new - old
            worse = loss > TOLERANCE * abs(old)
        if worse:
            yield f"{' / '.join(key)}: published {old}, measured {new}"
