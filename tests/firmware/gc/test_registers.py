"""The scan sees d8 to d15 on a Cortex-M55, also where integer MVE alone brings them."""

from pathlib import Path

import pytest

from firmware import BUILD_DIR, ROOT, Toolchain, run

SOURCES = [Path(__file__).parent / "programs/vector_registers.cpp",
           ROOT / "src/port/cortex_m/stack.cpp"]


@pytest.mark.parametrize("core", ["cortex-m55", "cortex-m55+nofp"])
def test_vector_registers_are_scanned(tmp_path: Path, core: str) -> None:
    """The third value that the program looks for is nowhere."""
    toolchain = Toolchain()
    objects = [toolchain.compile(source, tmp_path / f"{source.stem}.o",
                                 [f"-mcpu={core}", "-mfloat-abi=softfp"]) for source in SOURCES]
    script = tmp_path / "board.ld"  # This board has less RAM.
    script.write_text((BUILD_DIR / "tests/boards/board.ld").read_text().replace("1M", "512K"))
    image = toolchain.link(tmp_path / "image.elf", objects, "vendor", script)
    assert run(ROOT / "tests/boards/qemu", "cortex-m55", image) == "110\n"
