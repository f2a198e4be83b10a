"""Measures the benchmarks on QEMU, and rewrites the published figures."""

import argparse
import json
import sys

from compare import TOLERANCE, regressions
from images import ROOT, BenchmarkError
from measure import CHECKED, TABLES, measure
from report import markdown, render, with_tables
from runner import Figures
from targets import targets

PUBLISHED = ROOT / "bench/figures.json"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def publish(figures: Figures) -> None:
    from chart import draw  # Checking needs no matplotlib.

    PUBLISHED.write_text(json.dumps(figures, indent=1, ensure_ascii=False) + "\n")
    for page in PAGES:
        page.write_text(with_tables(page.read_text(), figures))
    draw(figures, ROOT / "docs")


def problems(published: Figures, measured: Figures) -> list[str]:
    lost = [f"a target is no longer met: {now.what}: {now.measured}"
            for before, now in zip(targets(published), targets(published | measured))
            if before.met and not now.met]
    stale = [f"{page.name}: its tables differ from {PUBLISHED.name}" for page in PAGES
             if with_tables(page.read_text(), published) != page.read_text()]
    return [*regressions(published, measured), *lost, *stale]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--check", action="store_true",
                        help=f"write nothing, and fail if a target is lost or a figure is over "
                             f"{TOLERANCE:.0%}% worse, in these tables: {', '.join(CHECKED)}")
    choice.add_argument("--only", nargs="+", choices=TABLES, metavar="TABLE",
                        help=f"write nothing, and print some of these: {', '.join(TABLES)}")
    options = parser.parse_args()
    figures = measure(options.only or (CHECKED if options.check else list(TABLES)))
    for name, table in figures.items():
        if name != "distribution" or options.only:
            print(markdown(table, name))

    if options.check:
        if found := problems(json.loads(PUBLISHED.read_text()), figures):
            raise BenchmarkError("\n".join(
                [*found, "If that is intended, run ./dev bench and commit the result."]))
    elif not options.only:
        publish(figures)
        print(render(figures, "targets", "On Cortex-M3"))


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"bench: {error}")
