"""tenure_fit_atexit_pool, and its recipe for Make. `--every-build` tries all combinations."""

import shutil
import subprocess
from pathlib import Path

import pytest

from building import ALL_RAN, CLANG, boot, build, configure
from firmware import attempt, run

FIT = "tenure_fit_atexit_pool(firmware)"


def entries(image: Path) -> int:
    """By the size of the pool's storage."""
    [row] = [row.split() for row in run("arm-none-eabi-nm", "--print-size", image).splitlines()
             if row.endswith("_entries")]
    return int(row[1], 16) // 12


def replace(file: Path, old: str, new: str) -> None:
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def rebuild(directory: Path) -> subprocess.CompletedProcess[str]:
    return attempt("cmake", "--build", directory, "--target", "firmware")


@pytest.fixture
def project(tmp_path: Path) -> Path:
    """A copy that a test may edit."""
    for folder in ("fitted", "firmware"):
        shutil.copytree(Path(__file__).parent / folder, tmp_path / "a project" / folder)
    return tmp_path / "a project/fitted"


def test_one_build_follows_an_edit(project: Path, generator: str, linker: str, lto: str,
                                   source: str, request: pytest.FixtureRequest) -> None:
    place = (f"-DCMAKE_PREFIX_PATH={request.getfixturevalue('prefix')}" if source == "package"
             else f"-DTENURE_URL={request.getfixturevalue('checkout').as_uri()}")
    directory = build(project, "-G", generator, place, *[CLANG] * (linker == "lld"),
                      f"-DCMAKE_CXX_FLAGS_MINSIZEREL=-Os {lto}", "-DCMAKE_BUILD_TYPE=MinSizeRel",
                      target="firmware")
    image = directory / ("firmware.elf" if linker == "lld" else "firmware")
    assert (entries(image), boot(image)) == (ALL_RAN, ALL_RAN)
    assert "fitted" not in rebuild(directory).stdout

    # Each generator, linker and source meets both edits.
    statics, count = ("TEN(e), TEN(f), TEN(g);", 70) if lto == "-fno-lto" else ("last;", 41)
    replace(project.parent / "firmware/drivers.cpp", "TEN(e);", statics)
    assert f"fitted to {count} entries" in rebuild(directory).stdout
    assert (entries(image), boot(image)) == (count, count)


def test_calls_of_atexit_need_a_budget(project: Path, prefix: Path) -> None:
    """Make relinks when only the budget has changed, and tenure_audit takes it over."""
    handlers = project / "handlers.c"
    handlers.write_text("#include <stdlib.h>\nstatic void Nothing(void) {}\n"
                        "__attribute__((constructor)) void Unused(void) {\n"
                        "  static volatile int never;\n  if (never) atexit(Nothing);\n}\n")
    command, directory = configure(project, f"-DCMAKE_PREFIX_PATH={prefix}", "-G", "Unix Makefiles",
                                   f"-DMORE_SOURCES={handlers}")
    run(*command)
    result = rebuild(directory)
    assert result.returncode != 0
    assert "does not show how often atexit is called" in result.stdout

    replace(project / "CMakeLists.txt", FIT,
            "tenure_audit(firmware)\ntenure_fit_atexit_pool(firmware ATEXIT_BUDGET 3)")
    assert rebuild(directory).returncode == 0
    assert entries(directory / "firmware") == ALL_RAN + 3

    replace(project / "CMakeLists.txt", "BUDGET 3", "BUDGET 0")
    assert "Verdict: pass" in rebuild(directory).stdout
    assert entries(directory / "firmware") == ALL_RAN


def test_mistakes_fail_the_build(project: Path, prefix: Path) -> None:
    command, directory = configure(project, f"-DCMAKE_PREFIX_PATH={prefix}",
                                   "-DMORE_SOURCES=../firmware/pool.cpp")
    run(*command)
    text = (project / "CMakeLists.txt").read_text()
    for lines, error in [
            (FIT, "a source file has TENURE_ATEXIT_POOL as well"),
            (f"{FIT}\nset_property(TARGET firmware PROPERTY CXX_LINKER_LAUNCHER)",
             "tenure_fit_atexit_pool_must_launch_the_linker"),
            (f"{FIT}\n{FIT}", "'firmware' is fitted already"),
            ("tenure_fit_atexit_pool(drivers)", "'drivers' is not an executable target"),
            ("tenure_fit_atexit_pool(firmware 8)", "'8' is not ATEXIT_BUDGET")]:
        (project / "CMakeLists.txt").write_text(text.replace(FIT, lines))
        result = rebuild(directory)
        assert result.returncode != 0
        assert error in result.stdout


def test_makefile(projects: Path, prefix: Path) -> None:
    project = projects / "make_fitted"
    run("make", f"PREFIX={prefix}", cwd=project)
    assert entries(project / "firmware") == ALL_RAN + 1  # The drivers and the Heap.
    assert boot(project / "firmware") == ALL_RAN


def test_a_section_that_is_not_searched_is_excused_once(project: Path, prefix: Path) -> None:
    (project / "bank.cpp").write_text(
        "#include <tenure/gc.hpp>\n"
        '[[gnu::section(".bank")]] tenure::Heap<4096> heap;\n'
        "int made = *tenure::Make<int>(1);\n")
    replace(project / "CMakeLists.txt", FIT, f"""
        target_link_libraries(firmware PRIVATE tenure::gc -Wl,--section-start=.bank=0x21000000)
        {FIT}
        tenure_audit(firmware)""")
    command, directory = configure(project, f"-DCMAKE_PREFIX_PATH={prefix}",
                                   "-DMORE_SOURCES=bank.cpp")
    run(*command)
    result = rebuild(directory)
    assert result.returncode != 0 and ".bank is not searched" in result.stdout
    replace(project / "CMakeLists.txt", FIT, "tenure_fit_atexit_pool(firmware ALLOW .bank)")
    result = rebuild(directory)
    assert result.returncode == 0 and "which is allowed" in result.stdout
