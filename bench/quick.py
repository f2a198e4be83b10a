#!/usr/bin/env python3
"""Prints Tenure's main figures for one build, in a few seconds. It writes nothing."""

import argparse
import sys
from functools import cache

from images import SET_OF, SIX, TUNABLE, BenchmarkError, Image, added_flash_and_ram
from options import add_options, chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=SIX, metavar="WORKLOAD")
    add_options(parser)
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(TUNABLE):
        parser.error(f"{min(unknown)} is no workload to tune on: choose from {', '.join(TUNABLE)}")
    build, heap, request = chosen(options)
    image = cache(lambda workloads: Image(build, workloads, heap))

    print(f"{'':14}{'per step':>10}{'longest':>10}{'collections':>13}{'full':>6}{'overruns':>10}"
          f"{'checksum':>12}")
    for workload in options.workloads:
        result = image(SET_OF[workload]).run(workload, request)
        if not result.completed:
            print(f"{workload:14}{'refused' if 'refused' in result.values else 'out of memory'}")
            continue
        print(f"{workload:14}{result.cost:10}{result.longest_pause:10}{result['collections']:13}"
              f"{result['full_collections']:6}{result['overruns']:10}{result['checksum']:12}")
    flash, ram = added_flash_and_ram(build, "gc_real_time" if request.pause else "gc")
    print(f"flash {flash}, RAM {ram}")


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"bench: {error}")
