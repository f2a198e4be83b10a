"""Each public header compiles alone, without a warning."""

from pathlib import Path

import pytest

from firmware import BUILD_DIR, ROOT, Toolchain, attempt, run

INCLUDE = ROOT / "include"
HEADERS = sorted(INCLUDE.glob("tenure/*.hpp"))
# <tenure/containers.hpp> takes these through the other standards and compilers.
CONTAINERS = sorted(INCLUDE.glob("tenure/containers/*.hpp"))
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]

FOR_TARGET = (BUILD_DIR / "toolchain.txt").exists()
DRIVERS = [Toolchain().driver] if FOR_TARGET else [["g++"], ["clang++-19"]]


@pytest.mark.parametrize("driver", DRIVERS, ids=lambda driver: Path(driver[0]).name)
@pytest.mark.parametrize("standard", ["c++17", "c++20", "c++23"])
def test_headers_compile_alone(driver: list[str], standard: str, tmp_path: Path) -> None:
    assert HEADERS
    for header in HEADERS + (CONTAINERS if FOR_TARGET and standard == "c++17" else []):
        source = tmp_path / f"{header.stem}.cpp"
        source.write_text(f"#include <{header.relative_to(INCLUDE)}>\n" * 2)
        run(*driver, f"-std={standard}", *WARNINGS, "-I", INCLUDE, "-fsyntax-only", source)


@pytest.mark.parametrize("driver", DRIVERS, ids=lambda driver: Path(driver[0]).name)
def test_an_old_standard_is_named_in_the_first_error(driver: list[str]) -> None:
    for header in HEADERS + CONTAINERS:
        output = attempt(*driver, "-std=c++14", "-Wfatal-errors", "-I", INCLUDE, "-fsyntax-only",
                         "-x", "c++", header).stdout
        first = next(line for line in output.splitlines() if "error: " in line)
        assert "Tenure needs C++17" in first, header
