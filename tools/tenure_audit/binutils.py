"""Calls the toolchain's binutils."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from . import InputError


class Binutils:
    def __init__(self, prefix: str, image: Path) -> None:
        self._prefix = prefix
        self._image = str(image.absolute())  # So that it cannot be taken for an option.

    def symbol_table(self) -> str:
        return self._run("readelf", ["--syms", "--wide", self._image])

    def debug_dump(self, part: str, heading: str) -> Iterator[str]:
        """What follows each heading, a piece at a time: the whole can be hundreds of megabytes."""
        with self._output("readelf", [f"--debug-dump={part}", self._image]) as output:
            yield from islice(_split(output, heading), 1, None)

    def disassemble(self, sections: Sequence[str]) -> str:
        return self._run("objdump", ["--disassemble", "--no-show-raw-insn", "-Mreg-names-std",
                                     *(f"--section={name}" for name in sections), self._image])

    def demangle(self, names: Sequence[str], *options: str) -> list[str]:
        return self._run("c++filt", options, names).splitlines()

    def source_lines(self, addresses: Sequence[int]) -> list[str]:
        """A `file:line` for each address of code, with `?` or 0 for what is not known."""
        return self._run("addr2line", ["-e", self._image], [*map(hex, addresses)]).splitlines()

    def assemble_data(self, source: str) -> None:
        """Writes the file as an object that names no core, and so links with code for any."""
        self._run("as", ["-o", self._image], source.splitlines())
        self._run("objcopy", ["--remove-section=.ARM.attributes", self._image])

    def _run(self, tool: str, arguments: Sequence[str], lines: Sequence[str] = ()) -> str:
        with self._output(tool, arguments, lines) as output:
            return output.read()

    @contextmanager
    def _output(self, tool: str, arguments: Sequence[str],
                lines: Sequence[str] = ()) -> Iterator[IO[str]]:
        """The tool's output as it comes. Its other streams are files, so neither can block it."""
        program = self._prefix + tool
        with TemporaryFile() as given, TemporaryFile() as errors:
            given.write("".join(f"{line}\n" for line in lines).encode())
            given.seek(0)
            try:
                process = subprocess.Popen([program, *arguments], stdin=given, stderr=errors,
                                           stdout=subprocess.PIPE, encoding="utf-8",
                                           errors="replace", env={**os.environ, "LC_ALL": "C"})
            except OSError as error:
                raise InputError(f"cannot run {program} ({error.strerror}): install "
                                 "binutils-arm-none-eabi, or give --binutils-prefix") from error
            with process:
                assert process.stdout
                yield process.stdout
            if process.returncode != 0:
                errors.seek(0)
                message = " ".join(errors.read().decode(errors="replace").split())
                raise InputError(f"{program} failed: {message}")


def _split(stream: IO[str], separator: str) -> Iterator[str]:
    rest = ""
    while block := stream.read(max(len(rest), 1 << 16)):
        *pieces, rest = (rest + block).split(separator)
        yield from pieces
    yield rest
