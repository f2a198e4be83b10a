"""The audit against what generated programs do on QEMU. `--seeds 0 500` tries more."""

import random
import re
from collections import Counter
from pathlib import Path
from typing import Any

from auditing import TENURE, Builder, audit, names, source_line
from firmware import run
from generator import Program
from routes import Routes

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


def check_warnings(facts: dict[str, Any], program: Program, flags: list[str], clang: bool) -> None:
    """There is one for each option that does harm, and no other."""
    harmful = {"-fno-threadsafe-statics", *([] if clang else ["-fno-use-cxa-atexit"])}
    assert {warning.split()[0] for warning in facts["warnings"]} == harmful.intersection(flags)
    if "-fno-threadsafe-statics" in flags:
        assert set(STATIC.findall(" ".join(names(facts["unguarded"])))) == program.locals


def test_the_bound_is_exact(builder: Builder, seed: int) -> None:
    program = Program(seed)
    flags = choose_flags(seed)
    folding = ["-Wl,--icf=all"] if builder.toolchain.clang and seed % 3 == 0 else []
    image = builder.build(*program.write(builder.directory), flags=flags, link=TENURE + folding)
    print(*flags, *folding)

    facts = audit(image)
    check_warnings(facts, program, flags, builder.toolchain.clang)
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


def route_flags(seed: int) -> list[str]:
    """Those above, with each way to load a function's address."""
    flags = choose_flags(seed)
    way = random.Random(f"addresses {seed}").choice([[], [], ["-mpure-code"], ["-fpie"]])
    return flags if "-mlong-calls" in flags else flags + way


def test_the_bound_is_exact_for_each_finite_route(builder: Builder, seed: int) -> None:
    flags = route_flags(seed)
    print(*flags)
    image = builder.build(Routes(seed, bounded=True).write(builder.directory), flags=flags)
    assert audit(image)["bound"] == int(builder.toolchain.boot(image).split()[-1])


def test_there_is_no_bound_for_any_repeating_route(builder: Builder, seed: int) -> None:
    flags = route_flags(seed)
    # Only newlib's libstdc++ is built to throw, and the board does not set up a GOT for its types.
    throwing = builder.toolchain.libc == "newlib" and "-fpie" not in flags
    flags += ["-fexceptions"] * throwing
    print(*flags)
    routes = Routes(seed, bounded=False, throwing=throwing,
                    guards="-fno-threadsafe-statics" not in flags)
    image = builder.build(routes.write(builder.directory), flags=flags,
                          link=["-ltenure_atexit", "-ltenure_guards"])
    assert min(map(int, builder.toolchain.boot(image).split())) >= 3

    blamed = {int(match[1]) for obstacle in audit(image, status=1)["cannot_bound"]
              if (match := re.match(r"K(\d+)", obstacle["function"]["name"]))}
    assert [kind for number, kind in enumerate(routes.kinds, 1) if number not in blamed] == []
