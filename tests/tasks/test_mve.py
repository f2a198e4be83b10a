"""A Cortex-M55 with the integer vector extension and no FPU may keep an address in d8 to d15."""

from pathlib import Path

import pytest

from firmware import BUILD_DIR, ROOT, Toolchain, run

TOOLCHAIN = Toolchain()
INTEGER_MVE = "cortex-m55+nofp"


@pytest.mark.parametrize("port_core, outcome", [(INTEGER_MVE, "held"), ("cortex-m3", "moved")])
def test_a_vector_register_holds_an_object(tmp_path: Path, port_core: str, outcome: str) -> None:
    """Only the port saves registers. Built for a core without them, it shows that nothing else
    holds the object."""
    sources = {Path(__file__).parent / "programs/vector_register.cpp": INTEGER_MVE,
               ROOT / "src/port/cortex_m/stack.cpp": port_core}
    objects = [TOOLCHAIN.compile(source, tmp_path / f"{source.stem}.o",
                                 [f"-mcpu={core}", "-mfloat-abi=softfp"])
               for source, core in sources.items()]
    libraries = [BUILD_DIR / "src/gc/libtenure_gc_archive.a", BUILD_DIR / "src/libtenure_support.a"]
    script = tmp_path / "an547.ld"
    board = (BUILD_DIR / "tests/boards/board.ld").read_text()
    script.write_text(board.replace("0x20000000", "0x21000000"))  # Its RAM of that size.
    image = TOOLCHAIN.link(tmp_path / "image.elf", [*objects, *libraries], "vendor", script)
    assert run(ROOT / "tests/boards/qemu", "cortex-m55", image) == outcome
