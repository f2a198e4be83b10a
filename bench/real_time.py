"""The real-time heap: by its size, by its limit, by how full it is, and on hard cases."""

from bisect import bisect_left
from itertools import product
from typing import NamedTuple

from images import KIB, SIX, WINDOW, Build, Request, Result
from memory import LARGEST
from runner import (LEVELS, PAUSE, REAL_TIME, TENURE, Figures, Row, Table, object_space, run, table,
                    worst)
from speed import LONGEST, live_bytes

OVERRUNS, COST = "Overruns", "Against the default heap, ×"
WORST_SHARE, MEAN_SHARE = "Worst share, %", "Mean share, %"
HALF = "half full"

# The heap's KiB, and the rounds of a workload that it takes to go through them several times.
ROUNDS = {64: 1, 256: 3, 1024: 10}
LIMITS = [PAUSE, 10_000, 20_000, 50_000]

HELD_CASES = {"300 pins": ("pins", Request()), "1,000 roots": ("roots", Request()),
              "A dead array, in 256 KiB": ("dead_array", Request(256 * KIB))}
STREAM = f"4 KiB requests, {HALF}"
STREAM_LIVE_BYTES = 3 * (4096 + 8) + 64 * (24 + 4)
IDLE_CASES = {"Idle steps": "idle", "Idle steps, densely linked": "idle_linked"}


class Setting(NamedTuple):
    build: Build
    kib: int = 64
    percent_live: int = 0  # With zero, only the workload's own objects are.
    pause: int = PAUSE

    def request(self, live: int) -> Request:
        request = Request(self.kib * KIB, rounds=ROUNDS[self.kib], pause=self.pause)
        wanted = object_space(self.build, REAL_TIME, request.ram_bytes) * self.percent_live // 100
        return request._replace(filler_bytes=max(wanted - live, 0))

    @property
    def name(self) -> str:
        return f"{self.kib:,} KiB{f' {HALF}' if self.percent_live else ''}, `{self.build.level}`"


def _pauses(result: Result) -> Row:
    return {LONGEST: result.longest_pause, OVERRUNS: result.values.get("overruns")}


def _figures(setting: Setting, workload: str) -> Row:
    request = setting.request(live_bytes(workload))
    result = run(setting.build, REAL_TIME, workload, request)
    default = run(setting.build, TENURE, workload, request._replace(pause=0)).cost
    paused = sum(length * count for length, count in result.pauses.items())
    return _pauses(result) | {
        COST: round(result.cost / default, 2) if result.cost and default else None,
        WORST_SHARE: round(100 * result["most_paused"] / WINDOW, 1),
        MEAN_SHARE: round(100 * paused / result["instructions"], 1)}


def _worst_of(rows: list[Row]) -> Row:
    return {column: worst(row[column] for row in rows) for column in rows[0]}


def _settings(kib: int) -> list[Setting]:
    return [Setting(Build(level), kib, percent) for percent, level in product([0, 50], LEVELS)]


def runs(kib: int) -> Table:
    return table(lambda key: _figures(*key), product(_settings(kib), SIX),
                 lambda key: f"{key[1]}, {key[0].name}")


def by_size(figures: Figures) -> Table:
    """Sums up the tables of `runs` by their worst workloads."""
    return {setting.name: _worst_of([figures[f"real-time-{kib}"][f"{workload}, {setting.name}"]
                                     for workload in SIX])
            for kib in ROUNDS for setting in _settings(kib)}


def _least_limit(build: Build) -> int:
    return bisect_left(range(LIMITS[-1]), True, lo=1, key=lambda pause: run(
        build, REAL_TIME, "churn", Request(rounds=0, pause=pause)).completed)


def limits() -> Table:
    def row(setting: Setting) -> Row:
        figures = _worst_of([_figures(setting, workload) for workload in SIX])
        for percent in (50, 65, 80):
            fuller = setting._replace(percent_live=percent)
            figures[f"At {percent}% live"] = worst(
                run(setting.build, REAL_TIME, workload, fuller.request(live_bytes(workload)))
                .values.get("overruns") for workload in SIX)
        return figures

    m3, m0 = Build("-Os"), Build("-Os", "cortex-m0")
    settings = [Setting(build, pause=pause) for build, pauses in [(m3, LIMITS), (m0, LIMITS[::3])]
                for pause in sorted({_least_limit(build), *pauses})]
    return table(row, settings, lambda key: f"{key.build.cpu.title()}, {key.pause:,}")


def cases() -> Table:
    def row(key: tuple[str, str]) -> Row:
        name, build = key[0], Build(key[1])
        if name in HELD_CASES:
            return _pauses(run(build, REAL_TIME, *HELD_CASES[name]))
        if name == STREAM:
            request = Setting(build, percent_live=50).request(STREAM_LIVE_BYTES)
            return _pauses(run(build, REAL_TIME, "stream", request))
        result = run(build, REAL_TIME, IDLE_CASES[name])
        return _pauses(result) | {"Steps": result["steps"],
                                  LARGEST: round(100 * result["largest"] / result["free"], 1)}

    return table(row, product([*HELD_CASES, STREAM, *IDLE_CASES], LEVELS),
                 lambda key: f"{key[0]}, `{key[1]}`")
