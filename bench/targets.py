"""Judges the figures: against the project's targets, and against the other allocators."""

from collections.abc import Iterator
from math import inf
from statistics import geometric_mean
from typing import NamedTuple

from images import KIB, SETS, SIX
from runner import LEVELS, NANO, NEWLIB, POOL, SHARED, TENURE, Figures, Row
from speed import FLASH, ratio_name


class Target(NamedTuple):
    what: str
    goal: str
    measured: str
    met: bool


def number(figure: float | None) -> float:
    """Running out of memory is worse than any figure."""
    return inf if figure is None else figure


def at_most(what: str, limit: float, figures: dict[str, float], form: str = "{:,.0f}") -> Target:
    """Shows the worst of the figures, under its name."""
    name = max(figures, key=figures.__getitem__)
    shown = "out of memory" if figures[name] == inf else form.format(figures[name])
    return Target(what, f"at most {form.format(limit)}", f"{shown} ({name})" if name else shown,
                  figures[name] <= limit)


def ratios(ours: Row, theirs: Row, workloads: list[str]) -> dict[str, float]:
    """For the workloads that the other completed."""
    return {workload: number(ours[workload]) / cost for workload in workloads
            if (cost := theirs.get(workload))}


def below_one(what: str, figures: dict[str, float]) -> Target:
    return at_most(what, 1, figures, "{:.2f}×")._replace(goal="below 1×",
                                                        met=max(figures.values()) < 1)


def default_heap(figures: Figures) -> Iterator[Target]:
    for level in LEVELS:
        speed = figures[f"speed{level}"]
        yield below_one(f"Instructions against `make_shared`, worst workload, `{level}`",
                         ratios(speed[TENURE.name], speed[SHARED.name], SIX))
    small = figures["speed-Os"]
    mean = geometric_mean(ratios(small[TENURE.name], small[NANO.name], SIX).values())
    yield below_one("Instructions against newlib-nano's `new`, geometric mean, `-Os`", {"": mean})
    for level in LEVELS:
        slowing = {workload: number(row[ratio_name(3)]) / (row[ratio_name(8)] or 1)
                   for workload, row in figures[f"sweep{level}"].items()}
        yield at_most(f"Instructions in 3 times the live data, against 8 times, `{level}`", 1.5,
                      slowing, "{:.2f}×")
    yield at_most("Flash of `Make`, `Pointer` and `Collect`, `-Os`", 7 * KIB,
                  {"": number(small[TENURE.name][FLASH])})


def targets(figures: Figures) -> list[Target]:
    return [*default_heap(figures)]


def losses(figures: Figures) -> Iterator[list[str]]:
    """For each other allocator and level, the workloads on which it beats the default heap."""
    for peer in (SHARED, NANO, NEWLIB, POOL):
        cells = [peer.name]
        for level in LEVELS:
            first, second = figures[f"speed{level}"], figures["held-out"]
            found = ratios(first[TENURE.name], first[peer.name], SIX) | ratios(
                second[f"{TENURE.name}, `{level}`"], second.get(f"{peer.name}, `{level}`", {}),
                SETS["held_out"])
            cells.append(", ".join(f"{workload} {ratio:.2f}×" for workload, ratio in found.items()
                                   if ratio > 1) or "none")
        yield cells
