"""Draws the chart of docs/performance.md."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from measure import BUMP, LIVE_PERCENTS, TIMED, Figures

COLOURS = ["#0b5cad", "#e08a1e", "#f2c57c", "#b5443c", "#8c8c8c"]


def draw(figures: Figures, path: Path) -> None:
    matplotlib.rcParams.update({"svg.hashsalt": "tenure", "svg.fonttype": "none", "font.size": 9,
                                "axes.spines.top": False, "axes.spines.right": False})
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    speed, crowding = figure.subplots(1, 2, gridspec_kw={"width_ratios": [5, 3]})

    rows = {name: row for name, row in figures["speed"].items() if name != BUMP}
    for index, (name, row) in enumerate(rows.items()):
        bars = {place + (index - 2) * 0.17: cost
                for place, workload in enumerate(TIMED) if (cost := row.get(workload))}
        speed.bar(list(bars), list(bars.values()), 0.16, color=COLOURS[index],
                  label=name.replace("`", ""))
    speed.set_xticks(range(len(TIMED)), TIMED)
    speed.set(title="By workload", ylabel="Instructions per step; lower is better")
    speed.legend(frameon=False, loc="upper left")

    by_share = list(figures["crowding"].values())
    for index, name in enumerate(by_share[0]):
        crowding.plot(LIVE_PERCENTS, [row[name] for row in by_share], ["o-", "o--"][index % 2],
                      color=COLOURS[index // 2], markersize=3, label=name.replace("`", ""))
    crowding.set(title="As the heap fills", xlabel="Live objects, % of the object space",
                 ylim=(0, None))
    crowding.legend(frameon=False, loc="upper left")
    figure.savefig(path, metadata={"Date": None, "Creator": None})
