"""The real-time heap: by its size, by its limit, by how full it is, and on hard cases."""

from bisect import bisect_left
from itertools import product
from typing import NamedTuple

from images import KIB, SIX, WINDOW, BenchmarkError, Build, Request, Result
from runner import (LEVELS, PAUSE, REAL_TIME, TENURE, Figures, Row, Table, object_space, run, table,
                    worst)
from sizing import MIX_LIVE_BYTES, real_time_bytes
from speed import LONGEST, live_bytes

OVERRUNS, COST = "Overruns", "Against the default heap, ×"
THIRD, HALF = 33, 50

# The heap's KiB, and the rounds of a workload that it takes to go through them.
ROUNDS = {64: 1, 1024: 3}
LONG_LIMIT = 20_000

HELD_CASES = {"300 pins": ("pins", Request()), "1,000 roots": ("roots", Request()),
              "A dead array, in 256 KiB": ("dead_array", Request(256 * KIB)),
              "Idle steps": ("idle", Request()),
              "Idle steps, densely linked": ("idle_linked", Request())}
STREAM = f"4 KiB requests, {HALF}% live"
STREAM_LIVE_BYTES = 3 * (4096 + 8) + 64 * (24 + 4)
PACED_LIVE_BYTES = 32 * (76 + 4) + 32 * (2 * 24 + 4)
LARGEST_PAIR = (128 + 8) + 24  # A message and a node. A burst ends only after a whole pair.
MIXES = range(10)

# The manual's statement: the most collector work for each byte, by the percentage that is live.
WORK_PER_BYTE = {10: 20, THIRD: 30, HALF: 45}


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
        fullness = f", {self.percent_live}% live" if self.percent_live else ""
        return f"{self.kib:,} KiB{fullness}, `{self.build.level}`"


def _pauses(result: Result) -> Row:
    return {LONGEST: result.longest_pause, OVERRUNS: result.values.get("overruns")}


def _figures(build: Build, workload: str, request: Request) -> Row:
    result = run(build, REAL_TIME, workload, request)
    default = run(build, TENURE, workload, request._replace(pause=0)).cost
    return _pauses(result) | {
        COST: round(result.cost / default, 2) if result.cost and default else None}


def _in(setting: Setting, workload: str) -> Row:
    return _figures(setting.build, workload, setting.request(live_bytes(workload)))


def _worst_of(rows: list[Row]) -> Row:
    return {column: worst(row[column] for row in rows) for column in rows[0]}


def _settings(kib: int) -> list[Setting]:
    return [Setting(Build(level), kib, percent)
            for percent, level in product([0, THIRD, HALF] if kib == 64 else [THIRD], LEVELS)]


def runs(kib: int) -> Table:
    return table(lambda key: _in(*key), product(_settings(kib), SIX),
                 lambda key: f"{key[1]}, {key[0].name}")


def by_size(figures: Figures) -> Table:
    """Sums up the tables of `runs` by their worst workloads."""
    return {setting.name: _worst_of([figures[f"real-time-{kib}"][f"{workload}, {setting.name}"]
                                     for workload in SIX])
            for kib in ROUNDS for setting in _settings(kib)}


def _least_limit(build: Build) -> int:
    return bisect_left(range(LONG_LIMIT), True, lo=1, key=lambda pause: run(
        build, REAL_TIME, "churn", Request(rounds=0, pause=pause)).completed)


def limits() -> Table:
    builds = [Build("-Os"), Build("-Os", "cortex-m0")]
    settings = [Setting(build, pause=pause) for build in builds
                for pause in (_least_limit(build), LONG_LIMIT)]
    return table(lambda setting: _worst_of([_in(setting, workload) for workload in SIX]), settings,
                 lambda key: f"{key.build.cpu.title()}, {key.pause:,}")


def cases() -> Table:
    def row(key: tuple[str, str]) -> Row:
        name, build = key[0], Build(key[1])
        if name in HELD_CASES:
            return _pauses(run(build, REAL_TIME, *HELD_CASES[name]))
        request = Setting(build, percent_live=HALF).request(STREAM_LIVE_BYTES)
        return _pauses(run(build, REAL_TIME, "stream", request))

    return table(row, product([*HELD_CASES, STREAM], LEVELS), lambda key: f"{key[0]}, `{key[1]}`")


def mixes() -> Table:
    """The worst of the random mixes, each in a heap of the size that the manual advises."""
    def row(largest: int) -> Row:
        request = Request(real_time_bytes(MIX_LIVE_BYTES, largest), largest_bytes=largest)
        return {"Heap, bytes": request.ram_bytes} | _worst_of(
            [_figures(Build("-Os"), "mix", request._replace(ballast=seed)) for seed in MIXES])

    return table(row, [0, 2 * KIB, 8 * KIB], lambda largest: f"{largest:,}" if largest else "None")


def pace() -> Table:
    """The collector's part of the worst millisecond. It fails if the manual promises less."""
    def row(percent: int) -> Row:
        setting = Setting(Build("-Os"), percent_live=percent)
        figures: Row = {"Work per byte": WORK_PER_BYTE[percent]}
        for rate in (128, 512, 1024):
            request = setting.request(PACED_LIVE_BYTES)._replace(ballast=rate)
            result = run(setting.build, REAL_TIME, "paced", request)
            promised = 2 * PAUSE + (rate + LARGEST_PAIR - 1) * WORK_PER_BYTE[percent]
            if result["most_paused"] > promised or result["overruns"] != 0:
                raise BenchmarkError(
                    f"allocating {rate} bytes with {percent}% live took {result['most_paused']} "
                    f"instructions and {result['overruns']} overruns, against {promised} and none")
            figures[f"At {rate:,} bytes, %"] = round(100 * result["most_paused"] / WINDOW, 1)
        return figures

    return table(row, WORK_PER_BYTE, lambda percent: f"{percent}%")
