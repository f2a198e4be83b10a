#!/usr/bin/env python3
"""Counts a workload's instructions on QEMU: by function, by source line or one by one."""

import argparse
import os
import re
import signal
import sys
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from images import ROOT, SET_OF, BenchmarkError, Image, output
from options import add_options, chosen


def by_function(image: Path, profile: Counter[int]) -> Counter[str]:
    """Inlined code counts for the function that it is in."""
    symbols = re.findall(r"^(\w+) [tTW] (.*)$", output("arm-none-eabi-nm", "-nC", image), re.M)
    starts = [int(address, 16) for address, _ in symbols]
    counts: Counter[str] = Counter()
    for address, count in profile.items():
        index = bisect_right(starts, address) - 1
        counts[f"{profile[starts[index]]:9,} calls  {symbols[index][1]}"] += count
    return counts


def by_line(image: Path, profile: Counter[int]) -> Counter[str]:
    lines = output("arm-none-eabi-addr2line", "-e", image, *map(hex, profile)).splitlines()
    counts: Counter[str] = Counter()
    for line, count in zip(lines, profile.values()):
        counts[os.path.relpath(line.partition(" (discriminator")[0], ROOT)] += count
    return counts


def print_code(image: Path, profile: Counter[int], name: str, steps: int) -> None:
    listing = output("arm-none-eabi-objdump", "-dC", "--no-show-raw-insn", image)
    for function in listing.split("\n\n"):
        title, *lines = function.splitlines() or [""]
        if name in title and title.endswith(">:"):
            print(title)
            for line in lines:
                address = re.match(r" *(\w+):", line)
                count = profile[int(address[1], 16)] if address else 0
                print(f"{count / steps:9.3f}" if count else " " * 9, line[:110])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=SET_OF)
    add_options(parser)
    parser.add_argument("--longest", action="store_true", help="only the longest pause")
    parser.add_argument("--lines", action="store_true", help="by source line")
    parser.add_argument("--code", metavar="NAME", help="list the functions with this in their name")
    parser.add_argument("--top", type=int, default=25, metavar="ROWS")
    options = parser.parse_args()
    build, allocator, request = chosen(options)
    image = Image(build, SET_OF[options.workload], allocator)

    result = image.run(options.workload, request, range(sys.maxsize))
    if not result.completed or result["steps"] == 0:
        raise BenchmarkError(f"{options.workload} did not run: {result.values}")
    print(f"{result.cost} instructions per step; the longest pause is {result.longest_pause}")
    steps = result["steps"]
    if options.longest:
        begin = result.values.get("longest_pause_at", 0)
        pause = range(begin, begin + max(result.pauses, default=0))
        result, steps = image.run(options.workload, request, pause), 1

    if options.code:
        print_code(image.path, result.profile, options.code, steps)
        return
    counts = (by_line if options.lines else by_function)(image.path, result.profile)
    for name, count in counts.most_common(options.top):
        short = re.sub(r"tenure::internal::|\(anonymous namespace\)::", "", name)
        print(f"{count / steps:10.1f} {count / counts.total():6.1%}  {short[:110]}")


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # For `head`.
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"bench: {error}")
