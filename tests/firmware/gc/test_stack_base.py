"""The scan of the main stack, on boards whose vector table or linker script misleads."""

from pathlib import Path

import pytest

from firmware import Toolchain

PROGRAM = Path(__file__).parent / "programs/stack_base.cpp"
TOOLCHAIN = Toolchain()
EXACT = ["main: 1", "above: 0"]
FAR_ABOVE = "0x20300000"  # RAM that the board has, 2 MiB over the stack.


def boot(libraries: Path, directory: Path, *flags: str) -> list[str]:
    """The vendor's startup names the true base `_estack`. It has no `__dso_handle`, and the
    program's static Heap must link all the same, without tenure::atexit."""
    program = TOOLCHAIN.compile(PROGRAM, directory / "program.o", flags)
    inputs = [program, *flags, "-L", str(libraries), "-ltenure_gc"]
    return TOOLCHAIN.boot(TOOLCHAIN.link(directory / "image.elf", inputs, "vendor")).splitlines()


def test_vector_0_is_not_read_if_a_symbol_settles_it(libraries: Path, tmp_path: Path) -> None:
    """The program reads address 0 at its end, to show that the guard was on."""
    assert boot(libraries, tmp_path, "-DGUARD_ZERO") == [*EXACT, "HardFault"]


@pytest.mark.parametrize("flags", [
    [f"-DSTALE_VECTOR={FAR_ABOVE}"],
    [f"-Wl,--defsym=__stack={FAR_ABOVE}"],
    [f"-Wl,--defsym=_estack={FAR_ABOVE}"],
    [f"-DSTALE_VECTOR={FAR_ABOVE}", f"-Wl,--defsym=__stack={FAR_ABOVE}"],
], ids=["vector", "another symbol", "the only symbol", "vector and another symbol"])
def test_the_nearest_base_wins(libraries: Path, tmp_path: Path, flags: list[str]) -> None:
    assert boot(libraries, tmp_path, *flags) == EXACT
