"""The scan saves d8 to d15 wherever a compiler may keep an address in them. QEMU's boards here have
no MVE, so this reads the code; stack_test.cpp runs it on cores with an FPU."""

import re
from pathlib import Path

import pytest

from firmware import ROOT, Toolchain


@pytest.mark.parametrize("core, saved", [("cortex-m55", True),
                                         ("cortex-m55+nofp", True),  # Integer MVE alone.
                                         ("cortex-m55+nofp+nomve", False)])
def test_vector_registers_are_saved(tmp_path: Path, core: str, saved: bool) -> None:
    code = Toolchain().compile(ROOT / "src/port/cortex_m/stack.cpp", tmp_path / "stack.s",
                               [f"-mcpu={core}", "-mfloat-abi=softfp", "-S"]).read_text()
    assert bool(re.search(r"vpush.*\bd8\b.*\bd15\b", code)) == saved
