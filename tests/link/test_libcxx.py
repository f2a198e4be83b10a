"""Tenure with libc++'s headers. Debian has no build of the library itself for Arm, so what runs
here is what those headers do inline."""

import re
from pathlib import Path

import pytest

from firmware import ROOT, Toolchain, attempt, run, symbols
from workbench import HEAP, PROGRAMS, UNWINDER

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
HEADERS = sorted(header for header in (ROOT / "include").rglob("*.hpp")
                 if "internal" not in header.relative_to(ROOT).parts)
# The host's port is not for this target. The example instantiates the headers' templates.
SOURCES = sorted(source for source in (ROOT / "src").rglob("*.cpp")
                 if "host" not in source.relative_to(ROOT).parts)
SOURCES.append(ROOT / "examples/first/main.cpp")
KERNEL = ROOT / "tests/boards/freertos"

# As a bare-metal toolchain configures it.
CONFIGURATION = """\
#define _LIBCPP_ABI_VERSION 1
#define _LIBCPP_ABI_NAMESPACE __1
#define _LIBCPP_HAS_NO_THREADS
#define _LIBCPP_HAS_NO_MONOTONIC_CLOCK
#define _LIBCPP_HAS_NO_FILESYSTEM
#define _LIBCPP_HAS_NO_LOCALIZATION
#define _LIBCPP_HAS_NO_WIDE_CHARACTERS
#define _LIBCPP_HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS
#define _LIBCPP_PSTL_BACKEND_SERIAL
#define _LIBCPP_HARDENING_MODE_DEFAULT _LIBCPP_HARDENING_MODE_NONE
"""


@pytest.fixture(scope="module")
def toolchain(tmp_path_factory: pytest.TempPathFactory) -> Toolchain:
    """The build's own, with libc++'s headers in place of libstdc++'s."""
    toolchain = Toolchain()
    found = run(toolchain.driver[0], "-stdlib=libc++", "-M", "-xc++", "-include", "__verbose_abort",
                "/dev/null")
    [headers] = re.findall(r"(\S+)/__verbose_abort", found)
    site = tmp_path_factory.mktemp("site")
    (site / "__config_site").write_text(CONFIGURATION)
    first = toolchain.driver.index("-isystem")
    toolchain.driver[first:first] = ["-isystem", str(site), "-isystem", headers]
    while stock := [word for word in toolchain.driver if re.search(r"/c\+\+/\d", word)]:
        index = toolchain.driver.index(stock[0])
        del toolchain.driver[index - 1:index + 1]
    return toolchain


def check_syntax(toolchain: Toolchain, source: Path) -> None:
    run(*toolchain.driver, "-std=c++17", "-fno-exceptions", *WARNINGS, "-I", ROOT / "include",
        "-I", KERNEL, "-I", KERNEL / "config", "-I", KERNEL.parent, "-fsyntax-only", source,
        *(f"-I{KERNEL.parent / name}" for name in ("cmsis_rtos2", "cmsis_rtos2/rtx", "threadx")))


def test_every_header_compiles(toolchain: Toolchain, tmp_path: Path) -> None:
    source = tmp_path / "headers.cpp"
    source.write_text("".join(f'#include "{header}"\n' for header in HEADERS)
                      + "static_assert(_LIBCPP_VERSION > 0);\n")
    check_syntax(toolchain, source)


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: str(source.relative_to(ROOT)))
def test_every_source_compiles(toolchain: Toolchain, source: Path) -> None:
    check_syntax(toolchain, source)


@pytest.fixture(scope="module")
def no_heap(toolchain: Toolchain, tmp_path_factory: pytest.TempPathFactory) -> list[Path]:
    directory = tmp_path_factory.mktemp("no_heap")
    return [toolchain.compile(source, directory / f"{source.stem}.o")
            for folder in ("no_heap", "guards", "atexit/discard", "fault", "port/cortex_m")
            for source in (ROOT / "src" / folder).glob("*.cpp")]


def test_ordinary_code_links_no_heap(toolchain: Toolchain, no_heap: list[Path],
                                     tmp_path: Path) -> None:
    program = toolchain.compile(ROOT / "tests/firmware/no_heap/ordinary.cpp", tmp_path / "main.o")
    image = toolchain.link(tmp_path / "image", [program, *no_heap])
    assert not (HEAP | UNWINDER) & symbols(image)
    toolchain.boot(image)


def test_a_library_error_is_a_fault_with_its_message(toolchain: Toolchain, no_heap: list[Path],
                                                     tmp_path: Path) -> None:
    program = toolchain.compile(PROGRAMS / "library_error.cpp", tmp_path / "main.o")
    output = toolchain.boot(toolchain.link(tmp_path / "image", [program, *no_heap]))
    assert output.startswith("out_of_range was thrown in -fno-exceptions mode")


def test_new_is_a_link_error(toolchain: Toolchain, no_heap: list[Path], tmp_path: Path) -> None:
    program = toolchain.compile(PROGRAMS / "allocation.cpp", tmp_path / "main.o",
                                ["-DALLOCATION=new int"])
    link = attempt(*toolchain.link_command(tmp_path / "image", [program, *no_heap]))
    assert "operator_new_is_forbidden" in link.stdout
