"""The command line."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from . import InputError, report
from .audit import audit

EXIT_STATUS = """exit status: 0 if all is well; 1 if the pool may be too small, the stock entry
points were linked, or a forbidden heap was; 2 if the file cannot be audited"""


def _entries(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of entries, such as 0 or 8")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tenure-audit", epilog=EXIT_STATUS,
        description="Reports a linked Cortex-M image's static destructors, the atexit entries that "
                    "it needs, and whether it has a heap.")
    parser.add_argument("image", type=Path, metavar="FIRMWARE.elf")
    parser.add_argument("--forbid-heap", action="store_true", help="fail if a heap is linked")
    parser.add_argument("--atexit-budget", type=_entries, metavar="N",
                        help="entries for all calls of atexit, on_exit and RegisterAtexit together "
                             "(default: assume one per call site)")
    parser.add_argument("--json", action="store_true", help="give the same facts as JSON")
    parser.add_argument("--binutils-prefix", default="arm-none-eabi-", metavar="PREFIX",
                        help="what comes before 'objdump' in GNU binutils' names, with a directory "
                             "if they are not on PATH (default: %(default)s)")
    return parser


def main() -> int:
    options = _parser().parse_args()

    def complain(problem: str) -> None:
        print(report.printable(f"tenure-audit: {options.image}: {problem}"), file=sys.stderr)

    try:
        result = audit(options.image, options.binutils_prefix, options.atexit_budget,
                       options.forbid_heap)
    except InputError as error:
        complain(str(error))
        return 2

    if options.json:
        print(json.dumps(asdict(result), indent=2), flush=True)
    else:
        print(*map(report.printable, report.lines(result)), sep="\n", flush=True)
    for failure in result.failures:
        complain(failure)
    return 1 if result.failures else 0
