"""The containers compile with -ffreestanding, where libstdc++ 13 and later leave out much."""

import re

from firmware import ROOT, Toolchain, run

# What libstdc++ 13 to 15 refuse, or do not declare, in a freestanding build. Older versions accept
# these, so compiling alone would not find them.
HOSTED = re.compile(r"#include <(iosfwd|ostream|string|vector|cstring|cstdio|cmath)>"
                    r"|std::(function|basic_ostream|string)\b")


def test_they_compile() -> None:
    run(*Toolchain().driver, "-std=c++17", "-ffreestanding", "-fsyntax-only",
        "-I", ROOT / "include", ROOT / "tests/containers/programs/no_malloc.cpp")


def test_they_name_nothing_that_is_hosted() -> None:
    sources = [*(ROOT / "include/tenure").rglob("*.hpp"), *(ROOT / "src/gc/containers").iterdir()]
    found = {f"{path.name}: {match[0]}" for path in sources
             for match in HOSTED.finditer(re.sub("//.*", "", path.read_text()))}
    assert not found
