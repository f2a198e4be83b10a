"""Draws the charts of docs/performance.md."""

from math import nan
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from runner import HEAPS, LEVELS, Figures
from speed import LIVE, RATIOS, ratio_name

COLOURS = ["#0b5cad", "#e08a1e", "#2e8b57", "#b5443c", "#7b52ab", "#8c8c8c", "#17a2b8"]
PLAIN = "{x:,.0f}"


def _sweep(figure: Figure, figures: Figures) -> None:
    panels = figure.subplots(1, len(LEVELS), sharey=True)
    for axes, level in zip(panels, LEVELS):
        for colour, (workload, row) in zip(COLOURS, figures[f"sweep{level}"].items()):
            axes.loglog(RATIOS, [row[ratio_name(ratio)] or nan for ratio in RATIOS], "o-",
                        color=colour, markersize=3, label=f"{workload}, {row[LIVE] or 0:,.0f}")
        axes.set_xticks(RATIOS, map(str, RATIOS))
        axes.yaxis.set_major_locator(matplotlib.ticker.LogLocator(subs=[1, 2, 5]))
        axes.yaxis.set_major_formatter(PLAIN)
        axes.minorticks_off()
        axes.set(title=level, xlabel="The heap's size, as a multiple of the live data")
    panels[0].set_ylabel("Instructions per step")
    figure.legend(*panels[0].get_legend_handles_labels(), title="Live bytes", frameon=False,
                  loc="center right")
    figure.subplots_adjust(left=0.08, right=0.8, bottom=0.13, top=0.92, wspace=0.06)


def _pauses(figure: Figure, figures: Figures) -> None:
    axes = figure.subplots()
    for colour, heap in zip(COLOURS, HEAPS):
        for line, level in zip(["-", "--"], LEVELS):
            name = f"{heap.name}, `{level}`"
            row = figures["distribution"][name]
            lengths = list(map(int, row))
            axes.loglog([*lengths, lengths[-1]], [*row.values(), 0.5], line, color=colour,
                        label=f"{name.replace('`', '')}: at most {lengths[-1]:,}")
    axes.xaxis.set_major_formatter(PLAIN)
    axes.yaxis.set_major_formatter(PLAIN)
    axes.set(xlabel="Instructions", ylabel="Pauses at least this long", ylim=(0.5, None))
    axes.legend(frameon=False, loc="upper right")
    figure.subplots_adjust(left=0.11, right=0.97, bottom=0.13, top=0.96)


def draw(figures: Figures, directory: Path) -> None:
    matplotlib.rcParams.update({"svg.hashsalt": "tenure", "svg.fonttype": "none", "font.size": 9,
                                "axes.spines.top": False, "axes.spines.right": False,
                                "axes.grid": True, "grid.alpha": 0.25})
    for name, plot in {"heap-size": _sweep, "pauses": _pauses}.items():
        figure = Figure(figsize=(9, 3.8))
        plot(figure, figures)
        figure.savefig(directory / f"{name}.svg", metadata={"Date": None, "Creator": None})
