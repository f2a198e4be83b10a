"""Builds a consumer's project, and boots its firmware."""

import tempfile
from pathlib import Path

from firmware import ROOT, attempt, run

# Exit statuses of a consumer's firmware.
ALL_RAN = 50
NONE_RAN = 150

CLANG = f"-DCMAKE_TOOLCHAIN_FILE={ROOT / 'toolchains/arm-clang.cmake'}"


def boot(image: Path) -> int:
    return attempt(ROOT / "tests/boards/qemu", "cortex-m3", image).returncode


def configure(project: Path, *options: str) -> tuple[list[str | Path], Path]:
    """Gives the command, and the new directory in which it builds."""
    directory = Path(tempfile.mkdtemp(dir=project))
    toolchain = project.parent / "firmware/toolchain.cmake"
    return ["cmake", "-S", project, "-B", directory, "-G", "Ninja",
            f"-DCMAKE_TOOLCHAIN_FILE={toolchain}", *options], directory


def build(project: Path, *options: str, target: str = "all") -> Path:
    command, directory = configure(project, *options)
    run(*command)
    run("cmake", "--build", directory, "--target", target)
    return directory
