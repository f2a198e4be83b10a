"""Measures the benchmarks on QEMU, and rewrites the published figures."""

import argparse
import json
import sys

from compare import TOLERANCE, regressions
from images import ROOT, BenchmarkError
from measure import Figures, measure
from report import markdown, with_tables

PUBLISHED = ROOT / "bench/figures.json"
PAGES = [ROOT / "docs/performance.md", ROOT / "README.md"]
CHART = ROOT / "docs/performance.svg"


def publish(figures: Figures) -> None:
    from chart import draw  # Checking needs no matplotlib.

    PUBLISHED.write_text(json.dumps(figures, indent=1) + "\n")
    for page in PAGES:
        page.write_text(with_tables(page.read_text(), figures))
    draw(figures, CHART)


def problems(figures: Figures) -> list[str]:
    published: Figures = json.loads(PUBLISHED.read_text())
    stale = [f"{page.name}: its tables differ from {PUBLISHED.name}" for page in PAGES
             if with_tables(page.read_text(), published) != page.read_text()]
    return [*regressions(published, figures), *stale]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--check", action="store_true",
                        help=f"write nothing, and fail if a figure is over {TOLERANCE:.0%}% worse")
    check = parser.parse_args().check
    try:
        figures = measure()
    except BenchmarkError as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    for name, table in figures.items():
        print(markdown(table, name))

    if not check:
        publish(figures)
    elif found := problems(figures):
        print(*found, "If that is intended, run ./dev bench and commit the result.", sep="\n",
              file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
