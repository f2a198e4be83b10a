"""A fault that nothing recovers from halts the core, where a debugger shows the cause."""

import re

import pytest

from debugger import debug
from workbench import Workbench


@pytest.mark.parametrize("flags, fault", [((), "kAtexitPoolFull"),
                                          (("-DRETURNING_ON_FAULT",), "kAtexitSealed")])
def test_halts_and_shows_the_cause(bench: Workbench, flags: tuple[str, ...], fault: str) -> None:
    image = bench.link(bench.object("fault.cpp", *flags), "-ltenure_atexit")
    session = debug(bench.toolchain.cpu, image, "tbreak tenure::internal::port::Halt", "continue",
                    "stepi 100", "backtrace")
    assert re.search(rf"#0 .*Halt \(fault=\S*{fault}, address=.*<culprit>", session), session
    assert re.search(r"#\d .* main ", session), session
