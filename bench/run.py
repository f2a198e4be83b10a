"""Measures the benchmarks on QEMU, and rewrites the published figures."""

import argparse
import json
import os
import sys

import sizing
from compare import TOLERANCE, regressions
from images import ROOT, BenchmarkError
from measure import SMALL, TABLES, measure
from report import markdown, render, with_tables
from runner import Figures
from targets import targets

PUBLISHED = ROOT / "bench/figures.json"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def publish(figures: Figures) -> None:
    from chart import draw  # Checking needs no matplotlib.

    pages = {page: with_tables(page.read_text(), figures) for page in PAGES}
    PUBLISHED.write_text(json.dumps(figures, indent=1, ensure_ascii=False) + "\n")
    for page, text in pages.items():
        page.write_text(text)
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
                             f"{TOLERANCE:.0%}% worse")
    choice.add_argument("--only", nargs="+", choices=TABLES, metavar="TABLE",
                        help=f"only print some of these: {', '.join(TABLES)}")
    parser.add_argument("--write", action="store_true", help="with --only, publish them too")
    options = parser.parse_args()
    if options.write and not options.only:
        parser.error("--write goes with --only")

    published: Figures = json.loads(PUBLISHED.read_text())
    if not options.only:
        sizing.check(SMALL)
    figures = measure(options.only or list(TABLES))
    for name, table in figures.items():
        if name != "distribution" or options.only:
            print(markdown(table, name))

    print(f"That took {sum(os.times()[:4]) / 60:.1f} minutes of one core.\n")

    if options.check:
        if found := problems(published, figures):
            raise BenchmarkError("\n".join(
                [*found, "If that is intended, run ./dev bench and commit the result."]))
    elif options.write or not options.only:
        merged = published | figures
        publish({name: merged[name] for name in TABLES if name in merged})
        print(render(merged, "targets", "On Cortex-M3"))


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"bench: {error}")
