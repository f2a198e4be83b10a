"""A fault that nothing recovers from halts the core, where a debugger shows the cause."""

import re
import socket
import subprocess
from pathlib import Path

import pytest

from firmware import ROOT, run
from workbench import Workbench


def debug(bench: Workbench, image: Path, *commands: str) -> str:
    """Runs GDB's commands on the image, stopped at reset, in the current directory."""
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("gdb.socket")
        listener.listen()
        chardev = f"socket,id=gdb,fd={listener.fileno()},server=on,wait=off"
        with subprocess.Popen([ROOT / "tests/boards/qemu", bench.toolchain.cpu, image, "-S",
                               "-chardev", chardev, "-gdb", "chardev:gdb"],
                              pass_fds=[listener.fileno()]) as qemu:
            try:
                script = ["target remote gdb.socket", *commands, "disconnect"]
                return run("gdb-multiarch", "--batch", "--nx", image,
                           *(f"--eval-command={command}" for command in script))
            finally:
                qemu.terminate()


@pytest.mark.parametrize("flags, fault", [((), "kAtexitPoolFull"),
                                          (("-DRETURNING_ON_FAULT",), "kAtexitSealed")])
def test_halts_and_shows_the_cause(bench: Workbench, flags: tuple[str, ...], fault: str,
                                   tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    image = bench.link(bench.object("fault.cpp", *flags), "-ltenure_atexit")
    session = debug(bench, image, "tbreak tenure::internal::port::Halt", "continue", "stepi 100",
                    "backtrace")
    assert re.search(rf"#0 .*Halt \(fault=\S*{fault}, address=.*<culprit>", session), session
    assert re.search(r"#\d .* main ", session), session
