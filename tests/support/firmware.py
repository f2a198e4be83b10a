"""Compiles, links and boots firmware by hand, with the toolchain of the build under test."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD_DIR = Path(os.environ["TENURE_BUILD_DIR"])

Arguments = Sequence[str | Path]


def attempt(*command: str | Path, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a command that may fail. Its `stdout` holds both streams."""
    return subprocess.run(command, cwd=cwd, text=True, errors="replace", check=False,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Runs a command that must succeed, and gives its output."""
    result = attempt(*command, cwd=cwd)
    assert result.returncode == 0, f"{shlex.join(map(str, command))}\n{result.stdout}"
    return result.stdout


def symbols(image: Path) -> set[str]:
    """The names that an image defines."""
    return set(run("arm-none-eabi-nm", "--defined-only", "--format=just-symbols", image).split())


class Toolchain:
    """The compiler, C library and board of the build in TENURE_BUILD_DIR."""

    def __init__(self) -> None:
        lines = (BUILD_DIR / "toolchain.txt").read_text().splitlines()
        self._facts = dict(line.split("=", 1) for line in lines)
        self.cpu = self._facts["cpu"]
        self.libc = self._facts["libc"]
        self.clang = self._facts["compiler_id"] == "Clang"
        target = [f"--target={self._facts['target']}"] if self.clang else []
        self.driver = [self._facts["compiler"], *target, *self._words("flags"),
                       *self._words("optimisation")]

    def _words(self, fact: str) -> list[str]:
        return shlex.split(self._facts[fact])

    def compile(self, source: Path, output: Path, flags: Arguments = ()) -> Path:
        """Later `flags` override the build's own optimisation, and -fno-exceptions."""
        run(*self.driver, "-std=c++17", "-fno-exceptions", "-fno-unwind-tables",
            "-I", ROOT / "include", "-I", ROOT / "tests/boards", *flags, "-c", source, "-o", output)
        return output

    def link_command(self, output: Path, inputs: Arguments, startup: str = "crt0",
                     script: Path | None = None) -> Arguments:
        """`inputs` are objects, libraries and flags, in order. `startup` is crt0 or vendor.
        `script` replaces the board's linker script."""
        board = [word.replace("LINKER:", "-Wl,") for word in self._facts[startup].split(";")]
        if script:
            board[board.index("-T") + 1] = str(script)
        return [*self.driver, *self._words("link_flags"), *board, *inputs,
                *self._words("standard_libraries"), "-o", output]

    def link(self, output: Path, inputs: Arguments, startup: str = "crt0",
             script: Path | None = None) -> Path:
        run(*self.link_command(output, inputs, startup, script))
        return output

    def link_c(self, output: Path, inputs: Arguments) -> Path:
        """Links as a C program does: with the C driver, and no C++ library."""
        cxx, *arguments = self.link_command(output, inputs)
        c_name = Path(cxx).name.replace("clang++", "clang").replace("g++", "gcc")
        run(Path(cxx).with_name(c_name),
            *(word for word in arguments if not str(word).startswith("-lstdc++")))
        return output

    def boot(self, image: Path, status: int = 0) -> str:
        """Runs the image on QEMU, expecting this exit status, and gives its output."""
        result = attempt(ROOT / "tests/boards/qemu", self.cpu, image)
        assert result.returncode == status, result.stdout
        return result.stdout


def install(prefix: Path) -> Path:
    """Installs the build under test, and gives the directory of its libtenure_*.a."""
    run("cmake", "--install", BUILD_DIR, "--prefix", prefix)
    return prefix / "lib"


def edited_script(path: Path, old: str, new: str) -> Path:
    """Writes the board's linker script there, with one change."""
    text = (BUILD_DIR / "tests/boards/board.ld").read_text()
    assert old in text
    path.write_text(text.replace(old, new))
    return path
