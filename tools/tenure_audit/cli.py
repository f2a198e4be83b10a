"""The command line."""

import argparse
import json
import os
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TextIO

from . import InputError, fit, report
from .audit import Audit, Demands, audit, entries_needed

EXIT_STATUS = """exit status: 0 if all is well; 1 if the pool may be too small, the stock entry
points were linked, the collected heap would miss a section, a --forbid or --require option is not
met, or the link fails; 2 if the file cannot be audited"""


def _entries(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of entries, such as 0 or 8")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tenure-audit", epilog=EXIT_STATUS,
        usage="%(prog)s [OPTION...] FIRMWARE.elf\n"
              "       %(prog)s [OPTION...] --fit-atexit-pool LINK COMMAND...",
        description="Reports a linked Cortex-M image's static destructors, the atexit entries that "
                    "it needs, whether it has a heap, and which RAM the collected heap would miss.")
    parser.add_argument("image", type=Path, nargs="?", metavar="FIRMWARE.elf")
    parser.add_argument("--forbid-heap", action="store_true", help="fail if a heap is linked")
    parser.add_argument("--allow", action="append", default=[], metavar="NAME",
                        help="excuse from --forbid-heap what is reached only through this "
                             "function, or excuse this section from the search for raw pointers; "
                             "may be repeated")
    parser.add_argument("--require-destructors", action="store_true",
                        help="fail if a static destructor would bypass the pool, or never run")
    parser.add_argument("--require-guards", action="store_true",
                        help="fail if a local static is initialised without Tenure's guards")
    parser.add_argument("--atexit-budget", type=_entries, metavar="N",
                        help="entries for all calls of atexit, on_exit and RegisterAtexit, and all "
                             "tasks' thread_locals, together (default: assume one per call site)")
    parser.add_argument("--json", action="store_true", help="give the same facts as JSON")
    parser.add_argument("--binutils-prefix", default="arm-none-eabi-", metavar="PREFIX",
                        help="what comes before 'objdump' in GNU binutils' names, with a directory "
                             "if they are not on PATH (default: %(default)s)")
    parser.add_argument("--fit-atexit-pool", nargs=argparse.REMAINDER, dest="link",
                        help="run the rest of the line, which links an image, with a pool of "
                             "exactly the entries needed; then audit that image")
    return parser


def _options() -> argparse.Namespace:
    parser = _parser()
    options = parser.parse_args()
    if (options.image is None) == (options.link is None):
        parser.error("give either FIRMWARE.elf, or --fit-atexit-pool and a link command")
    if options.link is not None:
        options.image = fit.output_of(options.link)
        if options.image is None:
            parser.error("the link command after --fit-atexit-pool needs '-o FIRMWARE.elf'")
    return options


def _write(stream: TextIO, text: str) -> None:
    """A reader that has seen enough, as `head` does, changes neither the rest nor the status."""
    try:
        print(text, end="", file=stream, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _say(stream: TextIO, lines: Iterable[str]) -> None:
    _write(stream, "".join(f"{report.printable(line)}\n" for line in lines))


def _complain(image: Path, problems: Iterable[str]) -> None:
    _say(sys.stderr, (f"tenure-audit: {image}: {text}" for text in problems))


def _fit_and_audit(options: argparse.Namespace, demands: Demands) -> Audit:
    """An image that fails is removed, so that it neither passes for up to date nor is flashed."""
    result = None
    try:
        fit.link(options.link, options.image, options.binutils_prefix,
                 lambda trial: entries_needed(trial, options.binutils_prefix, demands) or 0)
        result = audit(options.image, options.binutils_prefix, demands)
        return result
    finally:
        if (result is None or result.failures) and options.image.is_file():
            options.image.unlink()


def main() -> int:
    options = _options()
    fitted = options.link is not None
    demands = Demands(options.atexit_budget, options.forbid_heap, options.allow,
                      options.require_destructors, options.require_guards, fitted)
    try:
        result = (_fit_and_audit(options, demands) if fitted
                  else audit(options.image, options.binutils_prefix, demands))
    except fit.LinkFailed as failure:
        _write(sys.stderr, failure.messages)
        _complain(options.image, [str(failure)])
        return 1
    except InputError as error:
        _complain(options.image, [str(error)])
        return 2

    problems = [*result.failures, *(f"warning: {warning}" for warning in result.warnings)]
    if options.json:
        _write(sys.stdout, json.dumps(asdict(result), indent=2) + "\n")
        _complain(options.image, problems)
    elif fitted and not result.failures:
        _say(sys.stdout, [f"{options.image}: {report.fitted(result)}"])
        _complain(options.image, problems)
    else:
        _say(sys.stdout, [report.verdict(result)])
        _complain(options.image, problems)
        _say(sys.stdout, report.details(result))
    return 1 if result.failures else 0
