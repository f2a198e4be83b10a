"""Runs GDB on firmware, alone or connected to QEMU."""

import socket
import subprocess
import tempfile
from pathlib import Path

from firmware import ROOT, run


def gdb(image: Path, *commands: str) -> str:
    """Gives all that the commands print. GDB goes on after an error, so any of them may fail."""
    return run("gdb-multiarch", "--batch", "--nx", image,
               *(f"--eval-command={command}" for command in (*commands, "echo")))


def debug(cpu: str, image: Path, *commands: str) -> str:
    """The same, with the image stopped at reset."""
    # A socket's path must be short, which one in the build directory may not be.
    with tempfile.TemporaryDirectory() as directory, socket.socket(socket.AF_UNIX) as listener:
        path = f"{directory}/gdb"
        listener.bind(path)
        listener.listen()
        chardev = f"socket,id=gdb,fd={listener.fileno()},server=on,wait=off"
        with subprocess.Popen([ROOT / "tests/boards/qemu", cpu, image, "-S",
                               "-chardev", chardev, "-gdb", "chardev:gdb"],
                              pass_fds=[listener.fileno()]) as qemu:
            try:
                return gdb(image, f"target remote {path}", *commands, "disconnect")
            finally:
                qemu.terminate()
