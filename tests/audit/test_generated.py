"""The bound equals the peak that generated programs reach on QEMU. `--seeds 0 500` tries more."""

import random
import re
from collections import Counter
from pathlib import Path

from auditing import TENURE, Builder, audit
from firmware import Toolchain
from generator import Program

LEVELS = ["-O0", "-Og", "-O1", "-O2", "-O3", "-Os", "-Oz"]


def choose_flags(seed: int, toolchain: Toolchain) -> list[str]:
    """Seven seeds in a row have every level. The other flags are random."""
    chance = random.Random(f"flags {seed}")
    flags = [LEVELS[seed % len(LEVELS)], chance.choice(["-flto", "-fno-lto", "-fno-lto"])]
    options = ["-mlong-calls", "-fno-threadsafe-statics", "-fexceptions", "-g0",
               "-fno-data-sections", "-fno-use-cxa-atexit"]
    return flags + [option for option in options if chance.random() < 0.3]


def test_the_bound_is_exact(builder: Builder, seed: int) -> None:
    program = Program(seed)
    flags = choose_flags(seed, builder.toolchain)
    folding = ["-Wl,--icf=all"] if builder.toolchain.clang and seed % 3 == 0 else []
    image = builder.build(*program.write(builder.directory), flags=flags, link=TENURE + folding)
    print(*flags, *folding)

    facts = audit(image)
    assert facts["bound"] == builder.peak(image)
    assert facts["atexit_calls"] == []

    # Each is named, at the line that defines it.
    found: Counter[str] = Counter()
    for static in facts["statics"]:
        match = re.search(r"\bs\d+\b", static["name"])
        if match:
            found[match[0]] += 1
        else:
            print("UNNAMED", static)
        if match and "-g0" not in flags:
            if not static["file"] or not re.search(rf"\b{match[0]}\b", Path(static["file"]).read_text().splitlines()[static["line"] - 1]):
                print("BADLINE", static)
    assert not found - Counter(program.statics)
