"""What the link tests share."""

import itertools
from pathlib import Path

from firmware import ROOT, Arguments, Toolchain, attempt, edited_script

PROGRAMS = Path(__file__).parent / "programs"

# What statics.cpp prints when every destructor runs once, newest first.
ALL_DESTROYED = "".join(f"{number} " for number in range(40, 0, -1))

# The function that fills the stock table, in newlib and in picolibc.
STOCK_TABLE = {"__register_exitproc", "_on_exit"}
HEAP = {"malloc", "_malloc_r", "free", "_free_r", "sbrk", "_sbrk"}
UNWINDER = {"_Unwind_RaiseException", "__gnu_Unwind_RaiseException", "__gnu_unwind_execute"}


class Workbench:
    """Compiles each program once, and links with the installed libraries on the search path."""

    def __init__(self, directory: Path, libraries: Path) -> None:
        self.toolchain = Toolchain()
        self.libraries = libraries
        self._directory = directory
        self._numbers = itertools.count()
        self._objects: dict[tuple[str, ...], Path] = {}

    def path(self, suffix: str) -> Path:
        """A name for a new file."""
        return self._directory / f"{next(self._numbers)}{suffix}"

    def object(self, program: str, *flags: str) -> Path:
        key = (program, *flags)
        if key not in self._objects:
            self._objects[key] = self.toolchain.compile(PROGRAMS / program, self.path(".o"), flags)
        return self._objects[key]

    def statics(self, *flags: str) -> list[Path]:
        """The program that prints ALL_DESTROYED."""
        return [self.object("statics.cpp", *flags), self.object("shutdown.cpp")]

    def pool(self, capacity: int) -> Path:
        return self.object("pool.cpp", f"-DCAPACITY={capacity}")

    def entry_points_for_newer_picolibc(self) -> Path:
        """Takes the place of the library's own, which clang builds without .fini_array_onexit."""
        return self.object(str(ROOT / "src/atexit/entry_points.cpp"), "-include",
                           str(PROGRAMS / "picolibc_1_8_10.h"))

    def command(self, image: Path, inputs: Arguments, startup: str = "crt0",
                script: Path | None = None) -> Arguments:
        return self.toolchain.link_command(image, ["-L", self.libraries, *inputs], startup, script)

    def link(self, *inputs: str | Path, startup: str = "crt0", script: Path | None = None) -> Path:
        return self.toolchain.link(self.path(".elf"), ["-L", self.libraries, *inputs], startup,
                                   script)

    def link_error(self, *inputs: str | Path) -> str:
        """The messages of a link that must fail."""
        result = attempt(*self.command(self.path(".elf"), inputs))
        assert result.returncode != 0, "the link succeeded"
        return result.stdout

    def run(self, *inputs: str | Path, startup: str = "crt0", script: Path | None = None,
            status: int = 0) -> str:
        """Links and boots, and gives the output."""
        return self.toolchain.boot(self.link(*inputs, startup=startup, script=script), status)

    def script_keeping_every_fini_array(self) -> Path:
        """The board's linker script, with the wider pattern of ST's and of newer picolibc's."""
        return edited_script(self.path(".ld"), "KEEP(*(.fini_array))", "KEEP(*(.fini_array*))")
