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


@pytest.mark.parametrize("level", ["-O2", "-Os"])
def test_the_inline_code_of_a_program(libraries: Path, tmp_path: Path, level: str) -> None:
    program = TOOLCHAIN.compile(ROOT / "examples/first/main.cpp", tmp_path / "main.o", [level])
    check(TOOLCHAIN.link(tmp_path / "image.elf",
                         [program, "-L", libraries, "-ltenure_atexit", "-ltenure_gc"]))


def test_a_load_whose_base_is_not_needed_again(tmp_path: Path) -> None:
    """Here the compiler would gladly reuse the base register."""
    source = tmp_path / "pair.cpp"
    source.write_text('''#include "tenure/internal/port.hpp"
        unsigned Difference(const unsigned* words) {
          const auto [a, b] = tenure::internal::port::LoadPair(words[6], words[7]);
          return a - b;
        }''')
    check(TOOLCHAIN.compile(source, tmp_path / "pair.o", ["-O2"]))
