"""Calls the toolchain's binutils."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from . import InputError


class Binutils:
    def __init__(self, prefix: str, image: Path) -> None:
        self._prefix = prefix
        self._image = str(image.absolute())  # So that it cannot be taken for an option.

    def symbol_table(self) -> str:
        return self._run("readelf", ["--syms", "--wide", self._image])

    def debug_dump(self, part: str) -> str:
        return self._run("readelf", [f"--debug-dump={part}", self._image])

    def disassemble(self, sections: Sequence[str]) -> str:
        return self._run("objdump", ["--disassemble", "--no-show-raw-insn", "-Mreg-names-std",
                                     *(f"--section={name}" for name in sections), self._image])

    def demangle(self, names: Sequence[str]) -> list[str]:
        return self._run("c++filt", [], names).splitlines()

    def source_lines(self, addresses: Sequence[int]) -> list[str]:
        """A `file:line` for each address of code, with `?` or 0 for what is not known."""
        return self._run("addr2line", ["-e", self._image], [*map(hex, addresses)]).splitlines()

    def _run(self, tool: str, arguments: Sequence[str], lines: Sequence[str] = ()) -> str:
        program = self._prefix + tool
        try:
            result = subprocess.run([program, *arguments], capture_output=True, check=False,
                                    input="".join(f"{line}\n" for line in lines),
                                    encoding="utf-8", errors="replace",
                                    env={**os.environ, "LC_ALL": "C"})
        except OSError as error:
            raise InputError(f"cannot run {program} ({error.strerror}): install "
                             "binutils-arm-none-eabi, or give --binutils-prefix") from error
        if result.returncode != 0:
            raise InputError(f"{program} failed: {' '.join(result.stderr.split())}")
        return result.stdout
