"""The options that quick.py and profiler.py share."""

import argparse

from images import KIB, Build, Request
from runner import NEWLIB, PEERS


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-O", dest="level", choices=["s", "2"], default="s",
                        help="the optimisation level (default: -Os)")
    parser.add_argument("--cpu", choices=["cortex-m0", "cortex-m3"], default="cortex-m3")
    parser.add_argument("--heap", type=int, default=64 * KIB, metavar="BYTES")
    parser.add_argument("--other-ram", type=int, default=0, metavar="KIB",
                        help="RAM to search for raw pointers, beside the image's own data")
    parser.add_argument("--allocator", choices=[peer.image for peer in PEERS if peer != NEWLIB],
                        help="another than Tenure")
    parser.add_argument("--real-time", type=int, default=0, metavar="PAUSE")
    parser.add_argument("--nursery", type=int, default=0, metavar="BYTES")
    parser.add_argument("--filler", type=int, default=0, metavar="BYTES",
                        help="long-lived objects to make first")
    parser.add_argument("--ballast", type=int, default=0, metavar="OBJECTS",
                        help="for the workloads that take a count, such as turnover and dense")
    parser.add_argument("--rounds", type=int, default=1, help="times to run the workload")


def chosen(options: argparse.Namespace) -> tuple[Build, str, Request]:
    """The build, the allocator and the request."""
    request = Request(ram_bytes=options.heap, ballast=options.ballast, rounds=options.rounds,
                      nursery_bytes=options.nursery, pause=options.real_time,
                      filler_bytes=options.filler, other_ram_bytes=options.other_ram * KIB)
    heap = "real_time" if options.real_time else "tenure"
    return Build(f"-O{options.level}", options.cpu), options.allocator or heap, request
