"""What the audit's tests share."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from firmware import ROOT, Arguments, Toolchain

AUDIT = ROOT / "tools/tenure-audit"
PROGRAMS = Path(__file__).parent / "programs"
TENURE = ["-ltenure_atexit", "-ltenure_guards", "-ltenure_no_heap"]


def run_audit(*arguments: str | Path, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run([AUDIT, *arguments], cwd=cwd, capture_output=True, text=True, check=False)


def audit(image: Path, *options: str, status: int = 0) -> dict[str, Any]:
    result = run_audit("--json", *options, image)
    assert result.returncode == status, result.stdout + result.stderr
    facts: dict[str, Any] = json.loads(result.stdout)
    return facts


def names(entries: Sequence[dict[str, Any]]) -> list[str]:
    return [entry["name"] for entry in entries]


def source_line(entry: dict[str, Any]) -> str:
    assert entry["file"], entry
    return Path(entry["file"]).read_text().splitlines()[int(entry["line"]) - 1]


class Builder:
    """Builds images in one directory, against the installed libraries."""

    def __init__(self, directory: Path, libraries: Path) -> None:
        self.toolchain = Toolchain()
        self.directory = directory
        self._libraries = libraries

    def inputs(self, *sources: str | Path, flags: Arguments = (),
               link: Arguments = TENURE) -> Arguments:
        """A source is a path, or a name in programs/. `flags` go to the compiler and the linker."""
        objects = [self.toolchain.compile(PROGRAMS / source, self.directory / f"{number}.o", flags)
                   for number, source in enumerate(sources)]
        # The board and the libraries may be built for link-time optimisation.
        flags = [flag for flag in flags if flag != "-fno-lto"]
        return [*flags, *objects, "-L", self._libraries, *link]

    def build(self, *sources: str | Path, flags: Arguments = (), link: Arguments = TENURE,
              startup: str = "crt0", script: Path | None = None) -> Path:
        return self.toolchain.link(self.directory / "firmware.elf",
                                   self.inputs(*sources, flags=flags, link=link), startup, script)

    def peak(self, image: Path) -> int:
        """The programs print the most entries that were in use."""
        return int(self.toolchain.boot(image))
