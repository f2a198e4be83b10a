"""The benchmark's check notices what gets worse, and its tables go where the pages ask."""

import pytest

from compare import regressions
from images import BenchmarkError, Request
from measure import NANO, TENURE, check_bounds
from report import with_tables


@pytest.mark.parametrize("table, row, column, published, measured, worse", [
    ("speed", TENURE, "churn", 100, 103, False),
    ("speed", TENURE, "churn", 100, 103.1, True),
    ("speed", TENURE, "churn", 100, 50, False),
    ("speed", TENURE, "churn", 100, None, True),
    ("speed", NANO, "churn", 100, 200, False),
    ("memory", TENURE, "Largest block, %", 90, 87, True),
    ("memory", TENURE, "Largest block, %", 90, 99, False),
    ("crowding", "95%", f"{TENURE}, crowded", 100, 104, True),
    ("crowding", "95%", f"{NANO}, crowded", 100, None, False),
    ("pauses", "trees", "Young", 1000, 1031, True),
    ("size-m0", "`guards`", "Flash", 100, 104, True),
    ("size-m0", "`guards`", "Stock flash", 100, 104, False),
    ("size-m3", "`atexit_discard`", "RAM", -100, -96, True),
    ("size-m3", "`atexit_discard`", "RAM", -100, -100, False),
])
def test_regressions(table: str, row: str, column: str, published: float, measured: float | None,
                     worse: bool) -> None:
    found = list(regressions({table: {row: {column: published}}},
                             {table: {row: {column: measured}}}))
    expected = f"{table} / {row} / {column}: published {published}, measured {measured}"
    assert found == ([expected] if worse else [])


def test_a_figure_that_is_no_longer_measured_is_a_regression() -> None:
    assert list(regressions({"speed": {TENURE: {"churn": 1}}}, {"speed": {TENURE: {}}}))


@pytest.mark.parametrize("figure, bound", [
    ("young_pause", 45_000), ("full_pause", 80_000), ("stack", 256)])
def test_a_figure_over_its_documented_bound_is_an_error(figure: str, bound: int) -> None:
    request = Request(ram_bytes=4000, nursery_bytes=1000)
    check_bounds("trees", request, {figure: bound})
    with pytest.raises(BenchmarkError, match=f"trees: {figure} is {bound + 1}, over"):
        check_bounds("trees", request, {figure: bound + 1})


def test_only_the_marked_table_is_replaced() -> None:
    page = "| kept |\n\n<!-- table: t, Name -->\n| old |\n|---|\n\nText.\n"
    figures = {"t": {"a": {"y": None}, "b": {"x, %": 1.25, "y": 1234.4}}}
    assert with_tables(page, figures) == (
        "| kept |\n\n<!-- table: t, Name -->\n| Name | x, % | y |\n| --- | --: | --: |\n"
        "| a |  | out of memory |\n| b | 1.2 | 1,234 |\n\nText.\n")
