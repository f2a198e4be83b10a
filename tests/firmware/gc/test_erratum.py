"""Cortex-M3 up to r2p0 may corrupt an interrupted `ldrd` whose first destination is its base."""

import re
from pathlib import Path

import pytest

from firmware import ROOT, Toolchain, run

TOOLCHAIN = Toolchain()


def check(code: Path) -> None:
    loads = re.findall(r"\tldrd\w*\t(\w+), \w+, \[(\w+)", run("arm-none-eabi-objdump", "-d", code))
    assert loads
    assert not [base for first, base in loads if first == base]


def test_the_library(libraries: Path) -> None:
    check(libraries / "libtenure_gc.a")


@pytest.mark.parametrize("level", ["-O1", "-O2", "-Os"])
def test_the_inline_code_of_a_program(libraries: Path, tmp_path: Path, level: str) -> None:
    program = TOOLCHAIN.compile(ROOT / "examples/first/main.cpp", tmp_path / "main.o", [level])
    check(TOOLCHAIN.link(tmp_path / "image.elf",
                         [program, "-L", libraries, "-ltenure_atexit", "-ltenure_gc"]))
