"""Writes a release's packages: see docs/adding.md. `./dev package` runs this."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

import single
from components import ROOT


def version() -> str:
    match = re.search(r"project\(tenure VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    assert match
    return match[1]


def write_arduino_library(output: Path) -> Path:
    """Arduino links a library's objects directly, so no override can lose to the C library."""
    library = output / "arduino/Tenure"
    shutil.rmtree(library, ignore_errors=True)
    shutil.copytree(Path(__file__).parent / "arduino", library)
    shutil.copytree(output / "single", library / "src")
    shutil.copy(ROOT / "LICENSE", library)
    with (library / "library.properties").open("a") as properties:
        properties.write(f"version={version()}\n")
    return Path(shutil.make_archive(str(output / f"tenure-{version()}-arduino"), "zip",
                                    library.parent, library.name))


def run(*command: str | Path) -> None:
    """Quiet unless it fails."""
    result = subprocess.run(command, text=True, check=False,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        sys.exit(f"{result.stdout}package: {command[0]} failed")


def write_archive(output: Path, cpu: str, libc: str) -> Path:
    name = f"tenure-{version()}-{cpu}-{libc}"
    build = output.with_name(f"{output.name}-work") / name
    run("cmake", "-S", ROOT, "-B", build, "-G", "Ninja", "--no-warn-unused-cli",
        "--toolchain", ROOT / "toolchains/arm-gcc.cmake", f"-DTENURE_CPU={cpu}",
        f"-DTENURE_LIBC={libc}", "-DCMAKE_BUILD_TYPE=MinSizeRel", "-DTENURE_BUILD_TESTS=OFF",
        "-DTENURE_BUILD_EXAMPLES=OFF")
    run("cmake", "--build", build)
    run("cpack", "--config", build / "CPackConfig.cmake", "-B", build)
    return Path(shutil.copy(build / f"{name}.tar.gz", output))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev package", description=__doc__)
    parser.add_argument("--cpu", default="cortex-m3",
                        choices=[f"cortex-m{number}" for number in (0, 3, 4, 7, 33)],
                        help="the core of the CPack archive (default: %(default)s)")
    parser.add_argument("--libc", default="newlib-nano",
                        choices=["newlib-nano", "newlib", "picolibc"],
                        help="its C library (default: %(default)s)")
    parser.add_argument("--output", type=Path, default=ROOT / "build/package", metavar="FOLDER",
                        help="where the packages go (default: build/package)")
    options = parser.parse_args()
    output = options.output.resolve()
    single.write(output / "single", version())
    print(output / "single")
    print(write_arduino_library(output))
    print(write_archive(output, options.cpu, options.libc))


if __name__ == "__main__":
    main()
