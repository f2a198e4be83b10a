"""The search finds malloc's memory, and yet links no malloc into a program that has none."""

import re
from pathlib import Path

import pytest

from firmware import Toolchain, symbols

TOOLCHAIN = Toolchain()


@pytest.mark.parametrize("flags", [[], ["-DDEAD_CALL"]], ids=["no call", "dead call"])
def test_no_malloc_or_sbrk_is_linked(libraries: Path, tmp_path: Path, flags: list[str]) -> None:
    program = TOOLCHAIN.compile(Path(__file__).with_name("no_malloc.cpp"), tmp_path / "program.o",
                                ["-fno-threadsafe-statics", "-fno-lto", *flags])
    bare_objects = ["-Wl,--whole-archive", "-ltenure_gc", "-Wl,--no-whole-archive"]
    for collector in (["-ltenure_gc"], bare_objects):
        image = TOOLCHAIN.link(tmp_path / "image.elf",
                               [program, "-L", libraries, "-ltenure_atexit", *collector], "vendor")
        TOOLCHAIN.boot(image)
        assert not [name for name in symbols(image)
                    if re.fullmatch(r"_?(malloc|free|sbrk)(_r)?|__malloc_av_", name)]
