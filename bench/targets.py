"""Judges the figures: against the project's targets, and against the other allocators."""

from collections.abc import Iterator
from math import inf
from statistics import geometric_mean
from typing import NamedTuple

from container_tables import row_name
from images import KIB, SETS, SIX
from memory import LARGEST
from real_time import COST, HALF, HELD_CASES, IDLE_CASES, OVERRUNS, ROUNDS, STREAM
from runner import LEVELS, NANO, NEWLIB, PAUSE, POOL, REAL_TIME, SHARED, TENURE, Figures, Row, Table
from speed import FLASH, LONGEST, ratio_name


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
    if name and figures[name]:
        shown += f" ({name})"
    return Target(what, f"at most {form.format(limit)}", shown, figures[name] <= limit)


def ratios(ours: Row, theirs: Row, workloads: list[str]) -> dict[str, float]:
    """For the workloads that the other completed."""
    return {workload: number(ours[workload]) / cost for workload in workloads
            if (cost := theirs.get(workload))}


def below_one(what: str, figures: dict[str, float]) -> Target:
    target = at_most(what, 1, figures, "{:.2f}×")
    return target._replace(goal="below 1×", met=max(figures.values()) < 1)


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


def real_time_heap(figures: Figures) -> Iterator[Target]:
    def column(rows: Table, name: str, *beginnings: str) -> dict[str, float]:
        return {key: number(row[name]) for key, row in rows.items()
                if key.startswith(beginnings or "")}

    runs = {name: row for kib in ROUNDS for name, row in figures[f"real-time-{kib}"].items()}
    plain = {name: row for name, row in runs.items() if HALF not in name}
    cases = figures["real-time-cases"]
    yield at_most("Real time: the longest pause, in 64 KiB to 1 MiB, at both levels", PAUSE,
                  column(plain, LONGEST))
    yield at_most("The same, half full", PAUSE,
                  column({name: runs[name] for name in runs if name not in plain}, LONGEST))
    yield at_most("The same with pins, roots, a dead array and its destructors, or idle steps",
                  PAUSE, column(cases, LONGEST, *HELD_CASES, *IDLE_CASES))
    yield at_most("Overruns with no idle steps, up to half full", 0, column(runs, OVERRUNS))
    yield at_most("Overruns in a stream of 4 KiB requests", 0, column(cases, OVERRUNS, STREAM))
    yield at_most("Instructions against the default heap", 2, column(plain, COST), "{:.2f}×")
    yield at_most("The longest pause against other limits, and on Cortex-M0", 1, {
        name: number(row[LONGEST]) / int(name.rpartition(" ")[2].replace(",", ""))
        for name, row in figures["real-time-limits"].items()}, "{:.3f}×")
    for name, least in zip(IDLE_CASES, [90, 75]):
        share = min(number(cases[f"{name}, `{level}`"][LARGEST]) for level in LEVELS)
        yield Target(f"The largest block after {name.lower()}", f"at least {least}% of free memory",
                     f"{share}%", share >= least)
    yield at_most("Flash with `RealTime`, `-Os`", 14_000,
                  {"": number(figures["speed-Os"][REAL_TIME.name][FLASH])})


def container_targets(figures: Figures) -> Iterator[Target]:
    rows = figures["containers"]
    for workload in SETS["containers"]:
        yield below_one(f"Containers against `std::` on newlib-nano, {workload}", {
            f"`{level}`": ratios(rows[row_name(TENURE, level)], rows[row_name(NANO, level)],
                                 [workload])[workload] for level in LEVELS})


def targets(figures: Figures) -> list[Target]:
    return [*default_heap(figures), *real_time_heap(figures), *container_targets(figures)]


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
