"""Judges the figures: against the project's targets, and against the other allocators."""

from collections.abc import Iterator
from math import inf
from statistics import geometric_mean
from typing import NamedTuple

import blocks
from handles import ARGUMENT, COPY, MOVE, SHAPES
from images import KIB, SETS, SIX
from memory import LARGEST
from real_time import COST, HALF, OVERRUNS, ROUNDS, STREAM
from released import RELEASED, UNORDERED
from runner import LEVELS, NANO, NEWLIB, PAUSE, POOL, REAL_TIME, SHARED, TENURE, Figures, Row, Table
from speed import FLASH, LONGEST, SEVEN, other_ram_name, ratio_name

TIMES = "{:.2f}×"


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
        yield below_one(f"Instructions against `make_shared`, worst of churn to table, `{level}`",
                        ratios(speed[TENURE.name], speed[SHARED.name], SIX))
    small = figures["speed-Os"]
    mean = geometric_mean(ratios(small[TENURE.name], small[NANO.name], SIX).values())
    yield below_one("Instructions against newlib-nano's `new`, geometric mean", {"": mean})
    for level in LEVELS:
        slowing = {workload: number(row[ratio_name(3)]) / (row[ratio_name(8)] or 1)
                   for workload, row in figures[f"sweep{level}"].items()}
        yield at_most(f"Instructions in 3 times the live data, against 8 times, `{level}`", 1.5,
                      slowing, TIMES)
    for kib, limit in {64: 1.1, 448: 1.2}.items():
        row = figures["other-ram"][other_ram_name(kib)]
        yield at_most(f"Instructions against version 0.1.0, geometric mean, with {kib} KiB of "
                      "other RAM", limit,
                      {"": geometric_mean(ratios(row, RELEASED, SEVEN).values())}, TIMES)
    share = figures["memory"][TENURE.name][LARGEST] or 0
    yield Target("The largest block after fragmenting", "at least 85%", f"{share}%", share >= 85)
    yield at_most("Flash of `Make`, `Pointer` and `Collect`", 12_500,
                  {"": number(small[TENURE.name][FLASH])})


def handle_targets(figures: Figures) -> Iterator[Target]:
    def against_shared(table: str, workloads: list[str]) -> dict[str, float]:
        return ratios(figures[table][TENURE.at("-Os")], figures[table][SHARED.at("-Os")], workloads)

    *relinking, sort = SETS["relinking"]
    yield at_most("Relinking against `shared_ptr`", 1.25, against_shared("relinking", relinking),
                  TIMES)
    yield at_most("Sorting against `shared_ptr`", 1.8, against_shared("relinking", [sort]), TIMES)
    yield at_most("Timers against `make_shared`", 1.3, against_shared("second", ["timers"]), TIMES)
    uses = figures["uses"][TENURE.at("-O2")]
    yield at_most("Flash of a copy or an assignment, `-O2`", 30,
                  {use: number(uses[use]) for use in (ARGUMENT, COPY, MOVE)})


def destructor_targets(figures: Figures) -> Iterator[Target]:
    yield at_most("Instructions with no written destructor, against before destructors were "
                  "ordered", 1, ratios(figures["other-ram"][other_ram_name(0)], UNORDERED, SEVEN),
                  TIMES)
    added = figures["destructors"][TENURE.name]
    yield at_most("Instructions that a written destructor adds to an object", 250,
                  {shape.lower(): number(added[shape]) for shape in SHAPES})
    yield at_most("Flash that the first written destructor adds", 4 * KIB,
                  {"": number(added[FLASH])})


def real_time_heap(figures: Figures) -> Iterator[Target]:
    def column(rows: Table, name: str) -> dict[str, float]:
        return {key: number(row[name]) for key, row in rows.items()}

    runs = {name: row for kib in ROUNDS for name, row in figures[f"real-time-{kib}"].items()}
    mixes = {f"mixes, largest request {name}": row
             for name, row in figures["real-time-mixes"].items()}
    cases = {name: row for name, row in figures["real-time-cases"].items() if STREAM not in name}
    streams = {name: row for name, row in figures["real-time-cases"].items() if STREAM in name}
    yield at_most("Real time: the longest pause, in 64 KiB to 1 MiB, at both levels", PAUSE,
                  column(runs | mixes, LONGEST))
    yield at_most("The same with pins, roots, a dead array and its destructors, or idle steps",
                  PAUSE, column(cases, LONGEST))
    yield at_most("The longest pause against other limits, and on Cortex-M0", 1, {
        name: number(row[LONGEST]) / int(name.rpartition(" ")[2].replace(",", ""))
        for name, row in figures["real-time-limits"].items()}, "{:.3f}×")
    yield at_most("Overruns with no idle steps, up to half full", 0, column(runs | cases, OVERRUNS))
    yield at_most("Overruns in a stream of 4 KiB requests", 0, column(streams, OVERRUNS))
    yield at_most("Overruns on random mixes, in a heap of the formula's size", 0,
                  column(mixes, OVERRUNS))
    to_a_third = {name: row for name, row in runs.items() if f"{HALF}% live" not in name}
    yield at_most("Instructions against the default heap, up to a third full", 2.3,
                  column(to_a_third | mixes, COST), TIMES)
    yield at_most("Flash with `RealTime`, `-Os`", 16_500,
                  {"": number(figures["speed-Os"][REAL_TIME.name][FLASH])})


def container_targets(figures: Figures) -> Iterator[Target]:
    def against_std(*workloads: str) -> dict[str, float]:
        rows = figures["containers"]
        return ratios(rows[TENURE.at("-Os")], rows[NANO.at("-Os")], list(workloads))

    yield below_one("Containers against `std::` on newlib-nano, text and names",
                    against_std("text", "names"))
    yield at_most("The same, numbers and dispatch", 1.25, against_std("numbers", "dispatch"), TIMES)


def block_targets(figures: Figures) -> Iterator[Target]:
    rows = figures["blocks"]
    for what, workloads in [("replacing small blocks", SETS["blocks"][:2]),
                            ("the other patterns", SETS["blocks"][2:])]:
        yield at_most(f"`Allocate` and `Free` against newlib-nano, {what}", 1.5,
                      ratios(rows[TENURE.name], rows[blocks.row_name(NANO)], workloads), TIMES)
    yield at_most("Their longest pause on a real-time heap", PAUSE,
                  {"": number(rows[REAL_TIME.name][LONGEST])})


def targets(figures: Figures) -> list[Target]:
    return [target for group in (default_heap, handle_targets, destructor_targets, real_time_heap,
                                 container_targets, block_targets) for target in group(figures)]


def losses(figures: Figures) -> Iterator[list[str]]:
    """For each other allocator and level, the workloads on which it beats the default heap."""
    for peer in (SHARED, NANO, NEWLIB, POOL):
        cells = [peer.name]
        for level in LEVELS:
            first = figures[f"speed{level}"]
            found = ratios(first[TENURE.name], first[peer.name], SIX)
            for name in ("second", "relinking"):
                found |= ratios(figures[name][TENURE.at(level)],
                                figures[name].get(peer.at(level), {}), SETS[name])
            cells.append(", ".join(f"{workload} {ratio:.2f}×" for workload, ratio in found.items()
                                   if ratio > 1) or "none")
        yield cells
