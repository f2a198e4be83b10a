"""The bound equals the peak that generated programs reach on QEMU. `--seeds 0 500` tries more."""

import random
import re
from collections import Counter
from pathlib import Path
from typing import Any

from auditing import TENURE, Builder, audit, source_line
from firmware import run
from generator import Program

LEVELS = ["-O0", "-Og", "-O1", "-O2", "-O3", "-Os", "-Oz"]
STATIC = re.compile(r"\bs\d+\b")


def choose_flags(seed: int) -> list[str]:
    """Seven seeds in a row have every level. The other flags are random."""
    chance = random.Random(f"flags {seed}")
    flags = [LEVELS[seed % len(LEVELS)], chance.choice(["-flto", "-fno-lto", "-fno-lto"])]
    options = ["-mlong-calls", "-fno-threadsafe-statics", "-fexceptions", "-g0",
               "-fno-data-sections", "-fno-use-cxa-atexit"]
    return flags + [option for option in options if chance.random() < 0.3]


def check_lines(image: Path, statics: list[dict[str, Any]]) -> None:
    """A temporary has no line of its own, nor has what the optimiser took out of RAM."""
    kept = re.findall(r" [bBdDV] (.*)", run("arm-none-eabi-nm", "--demangle", image))
    for static in statics:
        if static["name"] in kept and "temporary" not in static["name"]:
            assert STATIC.findall(static["name"])[-1] in STATIC.findall(source_line(static)), static


def test_the_bound_is_exact(builder: Builder, seed: int) -> None:
    program = Program(seed)
    flags = choose_flags(seed)
    folding = ["-Wl,--icf=all"] if builder.toolchain.clang and seed % 3 == 0 else []
    image = builder.build(*program.write(builder.directory), flags=flags, link=TENURE + folding)
    print(*flags, *folding)

    facts = audit(image)
    peak = builder.peak(image)
    if folding and "-fno-use-cxa-atexit" in flags:
        # Only its stub tells one static from another, and the linker has merged the stubs.
        assert facts["bound"] >= peak
        return
    assert facts["bound"] == peak
    assert facts["atexit_calls"] == []

    # Nothing in an image need tie a global array to the stub that destroys it.
    named = Counter(match[0] for static in facts["statics"]
                    if (match := STATIC.search(static["name"])))
    expected = Counter(program.statics)
    assert not named - expected
    if builder.toolchain.clang or "-fno-use-cxa-atexit" not in flags:
        assert (expected - named).keys() <= program.global_arrays
    if "-g0" not in flags:
        check_lines(image, facts["statics"])
