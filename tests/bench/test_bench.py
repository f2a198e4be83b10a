"""The benchmark's check notices what gets worse, and its tables go where the pages ask."""

import copy
import json

import pytest

import runner
import sizing
from compare import regressions
from images import BenchmarkError, Request, Result, heap_sections
from report import render, with_tables
from run import PUBLISHED, problems
from runner import Figures, check_checksum, worst
from targets import at_most, number, targets

TENURE, NANO, SHARED = runner.TENURE.name, runner.NANO.name, runner.SHARED.name


@pytest.fixture
def figures() -> Figures:
    return json.loads(PUBLISHED.read_text())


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


def test_a_table_that_was_left_out_is_not_compared() -> None:
    assert not list(regressions({"speed": {TENURE: {"churn": 1}}}, {}))


def test_the_pages_show_the_published_figures(figures: Figures) -> None:
    assert problems(figures, figures) == []


def test_losing_a_target_by_less_than_the_tolerance_is_a_problem(figures: Figures) -> None:
    figures["speed-Os"][TENURE]["Flash"] = 12_500
    measured = copy.deepcopy(figures)
    measured["speed-Os"][TENURE]["Flash"] = 12_504
    assert problems(figures, measured)[0].startswith("a target is no longer met: Flash")


def test_a_stale_page_is_a_problem(figures: Figures) -> None:
    figures["speed-Os"][TENURE]["churn"] = 1
    assert "README.md: its tables differ from figures.json" in problems(figures, figures)


@pytest.mark.parametrize("figure, shown, met", [
    (5000, "5,000 (b)", True), (5001, "5,001 (b)", False), (None, "out of memory (b)", False)])
def test_a_target_takes_the_worst_figure(figure: int | None, shown: str, met: bool) -> None:
    assert at_most("Pause", 5000, {"a": 10, "b": number(figure)}) == (
        "Pause", "at most 5,000", shown, met)


@pytest.mark.parametrize("cost, verdict", [(99, "0.99× (events) | met"),
                                           (100, "1.00× (events) | **missed**")])
def test_a_tie_with_make_shared_is_no_win(figures: Figures, cost: int, verdict: str) -> None:
    figures["speed-Os"][SHARED] = {"events": 100, "cycles": None}
    figures["speed-Os"][TENURE]["events"] = cost
    assert verdict in render(figures, "targets", "").splitlines()[2]


@pytest.mark.parametrize("table, row, column, target", [
    ("other-ram", "448 KiB", "lisp", "with 448 KiB"),
    ("relinking", f"{TENURE}, `-Os`", "graph", "Relinking"),
    ("uses", f"{TENURE}, `-O2`", "`a = b`", "a copy or an assignment"),
    ("destructors", TENURE, "A node of a tree", "adds to an object"),
    ("blocks", TENURE, "mixed_sizes", "replacing small blocks"),
])
def test_a_target_follows_its_table(figures: Figures, table: str, row: str, column: str,
                                    target: str) -> None:
    def is_met_with(figure: float) -> bool:
        figures[table][row] = dict.fromkeys(figures[table][row], 1) | {column: figure}
        return next(found for found in targets(figures) if target in found.what).met

    assert is_met_with(1)
    assert not is_met_with(1e30)


def test_running_out_of_memory_is_the_worst_figure() -> None:
    assert worst([1, None, 3]) is None


def test_checksums_must_agree() -> None:
    check_checksum("example", Request(), Result({"steps": 1, "checksum": 7}))
    with pytest.raises(BenchmarkError, match="example gave checksum 8, but 7 elsewhere"):
        check_checksum("example", Request(ram_bytes=1), Result({"steps": 1, "checksum": 8}))


def test_only_the_placed_sections_of_the_heap_count() -> None:
    link_map = """
 .text.Discarded 0x00000000 0x10 src/gc/libtenure_gc_archive.a(a.cpp.obj)
Linker script and memory map
 .text.main     0x00000100       0x20 main.cpp.obj
 .text.ANameThatTakesALineOfItsOwn
                0x00000120        0x8 src/gc/libtenure_gc_archive.a(a.cpp.obj)
 .text.Next     0x0000012a        0x6 src/gc/libtenure_gc_archive.a(b.cpp.obj)
 .text.Rehash   0x00000130       0x10 src/gc/libtenure_gc_archive.a(table.cpp.obj)
 .text.Last     0x00000140        0x2 src/gc/libtenure_gc_archive.a(c.cpp.obj)
 .bss.state     0x20000040        0x4 src/gc/libtenure_gc_archive.a(a.cpp.obj)
 .debug_info    0x00000000      0x999 src/gc/libtenure_gc_archive.a(a.cpp.obj)
"""
    assert heap_sections(link_map) == [range(0x120, 0x130), range(0x140, 0x142),
                                       range(0x20000040, 0x20000044)]


def test_the_sizing_formula_is_rewritten() -> None:
    page = "<!-- formula: sizing -->\n```\n{}```\nText.\n"
    assert with_tables(page.format("old\n"), {}) == page.format(sizing.formula())


def test_an_unknown_table_is_named() -> None:
    with pytest.raises(BenchmarkError, match="the table 'none', which is not measured"):
        with_tables("<!-- table: none, Name -->\n", {})


def test_only_the_marked_table_is_replaced() -> None:
    page = "| kept |\n\n<!-- table: t, Name -->\n| old |\n|---|\n\nText.\n"
    figures = {"t": {"a": {"y": None}, "b": {"x, %": 1.25, "y": 1234.4}}}
    assert with_tables(page, figures) == (
        "| kept |\n\n<!-- table: t, Name -->\n| Name | x, % | y |\n| --- | --: | --: |\n"
        "| a |  | out of memory |\n| b | 1.2 | 1,234 |\n\nText.\n")


@pytest.mark.parametrize("table, row, column, figure, target", [
    ("real-time-1024", "trees, 1,024 KiB, 33% live, `-O2`", "Longest pause", 9999, "the longest"),
    ("real-time-64", "table, 64 KiB, 50% live, `-Os`", "Overruns", 999_999, "with no idle steps"),
    ("real-time-cases", "300 pins, `-O2`", "Longest pause", 999_999, "with pins"),
    ("real-time-mixes", "2,048", "Overruns", 1, "random mixes"),
    ("real-time-limits", "Cortex-M0, 20,000", "Longest pause", 20_001, "other limits"),
])
def test_one_bad_run_misses_its_target(figures: Figures, table: str, row: str, column: str,
                                       figure: float, target: str) -> None:
    figures[table][row][column] = figure
    assert not next(found for found in targets(figures) if target in found.what).met
