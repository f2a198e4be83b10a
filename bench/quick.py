#!/usr/bin/env python3
"""Prints Tenure's main figures for one build, in a few seconds. It writes nothing."""

import argparse
import sys
from functools import cache
from statistics import geometric_mean

from images import SET_OF, SETS, BenchmarkError, Image, added_flash_and_ram
from options import add_options, chosen
from released import RELEASED
from speed import SEVEN

GROUPS = {"seven": SEVEN, **{name: workloads for name, workloads in SETS.items()
                             if name not in ("first", "extremes", *SET_OF)}}
COUNTS = {"collections": "collections", "full": "full_collections", "overruns": "overruns",
          "checksum": "checksum"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=["seven", "second"], metavar="WORKLOAD",
                        help=f"or a group: {', '.join(GROUPS)} (default: seven second)")
    add_options(parser)
    options = parser.parse_args()
    workloads = [workload for name in options.workloads for workload in GROUPS.get(name, [name])]
    if unknown := set(workloads) - set(SET_OF):
        parser.error(f"{min(unknown)} is no workload: choose from {', '.join([*GROUPS, *SET_OF])}")
    build, allocator, request = chosen(options)
    image = cache(lambda name: Image(build, name, allocator))

    print(f"{'':16}" + "".join(f"{title:>12}" for title in ["per step", "longest", *COUNTS]))
    ratios = {}
    for workload in workloads:
        result = image(SET_OF[workload]).run(workload, request)
        if not result.completed:
            print(f"{workload:16}{'refused' if 'refused' in result.values else 'out of memory'}")
        elif result["steps"] == 0:
            print(f"{workload:16}made no step")
        else:
            cells = [result.cost, result.longest_pause,
                     *(result.values.get(name, "") for name in COUNTS.values())]
            print(f"{workload:16}" + "".join(f"{cell:12}" for cell in cells))
            if result.cost and (released := RELEASED.get(workload)):
                ratios[workload] = result.cost / released
    if len(ratios) == len(RELEASED):
        print(f"the seven take {geometric_mean(ratios.values()):.3f} times what version 0.1.0 took "
              "on Cortex-M3 at -Os in 64 KiB")
    if not options.allocator:
        flash, ram = added_flash_and_ram(build, "gc_real_time" if request.pause else "gc")
        print(f"flash {flash}, RAM {ram}")


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"bench: {error}")
