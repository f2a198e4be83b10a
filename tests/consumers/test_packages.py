"""Boots the README's program from each package that `./dev package` writes, and from Meson."""

import json
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from building import boot, build
from firmware import ROOT, attempt, run, symbols
from images import flash_and_ram

README_PROGRAM = ROOT / "examples/first/main.cpp"
FIRMWARE = Path(__file__).parent / "firmware"
CORE = ["-mcpu=cortex-m3", "-mthumb", "-Os", "-ffunction-sections", "-fdata-sections"]
GCC = ["arm-none-eabi-g++", *CORE, "--specs=nano.specs", "-std=c++17", "-fno-exceptions",
       "-fno-rtti"]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
VERSION = re.findall(r"project\(tenure VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]

# The bits of single/components.cpp's status.
ATEXIT, HEAP, OWN_HOOK = 1, 2, 4


@pytest.fixture(scope="session")
def packages(outside: Path) -> Path:
    run(sys.executable, "-B", ROOT / "tools/packaging/package.py", "--output", outside / "package")
    return outside / "package"


@pytest.fixture(scope="session")
def unpacked(packages: Path, outside: Path) -> Path:
    name = f"tenure-{VERSION}-cortex-m3-newlib-nano"
    shutil.unpack_archive(packages / f"{name}.tar.gz", outside)
    return outside / name


def joined(packages: Path, output: Path, *flags: str) -> Path:
    """Compiles tenure.cpp with no include path, as an IDE would."""
    run(*GCC, *WARNINGS, *flags, "-c", packages / "single/tenure.cpp", "-o", output)
    return output


@pytest.fixture(scope="session")
def default_object(packages: Path, outside: Path) -> Path:
    return joined(packages, outside / "tenure.o")


def link(image: Path, *inputs: str | Path) -> Path:
    run(*GCC, "--specs=nosys.specs", "-nostartfiles", "-Wl,--gc-sections",
        "-T", FIRMWARE / "firmware.ld", "-x", "c", FIRMWARE / "startup.c", "-x", "none", "-w",
        *inputs, "-o", image)
    return image


def with_single_header(source: Path, packages: Path, directory: Path, *flags: str) -> Path:
    copy = directory / source.name
    copy.write_text(re.sub(r"#include .tenure/.*", '#include "tenure.hpp"', source.read_text()))
    output = copy.with_suffix(".o")
    run(*GCC, *WARNINGS, *flags, "-I", packages / "single", "-c", copy, "-o", output)
    return output


def check_readme_image(image: Path) -> None:
    assert boot(image) == 0
    facts = json.loads(run(ROOT / "tools/tenure-audit", "--json", "--forbid-heap", image))
    assert (facts["entry_points"], facts["capacity"]) == ("tenure", 100)


def test_two_files(packages: Path, default_object: Path, tmp_path: Path) -> None:
    assert sorted(path.name for path in (packages / "single").iterdir()) == ["tenure.cpp",
                                                                             "tenure.hpp"]
    program = with_single_header(README_PROGRAM, packages, tmp_path)
    check_readme_image(link(tmp_path / "firmware.elf", program, default_object))


def test_two_files_are_no_larger_than_the_libraries(packages: Path, default_object: Path,
                                                    unpacked: Path, tmp_path: Path) -> None:
    program = with_single_header(README_PROGRAM, packages, tmp_path)
    flash, ram = flash_and_ram(link(tmp_path / "single.elf", program, default_object))
    most_flash, most_ram = flash_and_ram(link(
        tmp_path / "libraries.elf", program, "-L", unpacked / "lib", "-ltenure_atexit",
        "-ltenure_guards", "-ltenure_gc"))
    assert flash <= most_flash and ram <= most_ram


@pytest.mark.parametrize("macros, status, present, absent", [
    ("", ATEXIT | HEAP | OWN_HOOK, "tenure_atexit_pool", "tenure_atexit_discard_anchor"),
    ("GC=0 NO_HEAP=1 NO_UNWIND=1", ATEXIT, "tenure_atexit_pool", "tenure_linker_names"),
    ("GC=0 ATEXIT_DISCARD=1 NO_UNWIND=1", 0, "tenure_atexit_discard_anchor", "tenure_atexit_pool"),
])
def test_macros_choose_components(packages: Path, default_object: Path, tmp_path: Path, macros: str,
                                  status: int, present: str, absent: str) -> None:
    flags = [f"-DTENURE_WITH_{macro}" for macro in macros.split()]
    library = joined(packages, tmp_path / "tenure.o", *flags) if flags else default_object
    program = with_single_header(FIRMWARE.parent / "single/components.cpp", packages, tmp_path,
                                 *(["-DNO_GC"] if "GC=0" in macros else []))
    image = link(tmp_path / "firmware.elf", program, library)
    assert boot(image) == status
    assert present in symbols(image) and absent not in symbols(image)
    assert not [name for name in symbols(image) if "default_entries" in name]


def test_the_search_leaves_new_its_malloc(packages: Path, tmp_path: Path) -> None:
    """In one file, the search's weak reference to malloc could weaken that of `new`."""
    library = joined(packages, tmp_path / "tenure.o", "-DTENURE_WITH_NO_UNWIND", "-O0")
    (tmp_path / "main.cpp").write_text("int* volatile p; int main() { return *(p = new int(7)); }")
    assert boot(link(tmp_path / "firmware.elf", tmp_path / "main.cpp", library)) == 7


def test_no_heap_still_forbids_new(packages: Path, tmp_path: Path) -> None:
    library = joined(packages, tmp_path / "tenure.o", "-DTENURE_WITH_GC=0", "-DTENURE_WITH_NO_HEAP")
    (tmp_path / "main.cpp").write_text("int* volatile kept; int main() { kept = new int; }")
    with pytest.raises(AssertionError, match="operator_new_is_forbidden"):
        link(tmp_path / "firmware.elf", tmp_path / "main.cpp", library)


@pytest.mark.parametrize("adapter, folders", [
    ("FREERTOS", "freertos freertos/config"), ("THREADX", "threadx"),
    ("CMSIS_RTOS2", "cmsis_rtos2 cmsis_rtos2/rtx"),
    ("CMSIS_RTOS2", "cmsis_rtos2 freertos freertos/config")])
def test_an_adapter_takes_the_place_of_the_default_hooks(packages: Path, tmp_path: Path,
                                                         adapter: str, folders: str) -> None:
    includes = [f"-I{ROOT}/tests/boards/{folder}" for folder in [".", *folders.split()]]
    library = joined(packages, tmp_path / "tenure.o", f"-DTENURE_WITH_{adapter}", "-O0", *includes)
    names = run("arm-none-eabi-nm", "--demangle", library)
    assert " T tenure::LockHeap()" in names
    assert not re.findall(r" [Uw] tenure::.*", names)


def test_cpack_archive(projects: Path, unpacked: Path) -> None:
    shutil.copy(README_PROGRAM, projects / "archive")
    directory = build(projects / "archive", f"-DCMAKE_PREFIX_PATH={unpacked}")
    check_readme_image(directory / "firmware.elf")
    assert "-fno-ivopts" in (directory / "build.ninja").read_text()


def test_meson(projects: Path) -> None:
    project = projects / "meson"
    shutil.copy(README_PROGRAM, project)
    shutil.copytree(ROOT, project / "subprojects/tenure",
                    ignore=shutil.ignore_patterns(".*", "build", "tests", "bench", "examples"))
    run("meson", "setup", "--cross-file", "cortex-m3.ini", "-Ddebug=false", "build", cwd=project)
    run("meson", "compile", "-C", "build", cwd=project)
    check_readme_image(project / "build/firmware.elf")
    commands = json.loads((project / "build/compile_commands.json").read_text())
    assert any("-fno-ivopts" in each["command"] for each in commands if "main.cpp" in each["file"])


def test_arduino_library(packages: Path, tmp_path: Path) -> None:
    """No Arduino core comes as a package, so the sketch meets only a declaration of its calls."""
    zipfile.ZipFile(packages / f"tenure-{VERSION}-arduino.zip").extractall(tmp_path)
    library = tmp_path / "Tenure"
    assert f"version={VERSION}" in (library / "library.properties").read_text().splitlines()
    for name in ("tenure.hpp", "tenure.cpp"):
        assert (library / "src" / name).read_bytes() == (packages / "single" / name).read_bytes()
    core = tmp_path / "Arduino.h"
    core.write_text("extern struct Port { void begin(int); template <class T> void print(T);"
                    "template <class T> void println(T); } Serial; void delay(int);")
    run(*GCC, "-fsyntax-only", "-include", core, "-I", library / "src", "-x", "c++",
        library / "examples/Devices/Devices.ino")


def test_every_file_has_the_same_version() -> None:
    assert json.loads((ROOT / "library.json").read_text())["version"] == VERSION
    assert f" version: '{VERSION}'" in (ROOT / "meson.build").read_text()


def test_an_unknown_core_is_refused(tmp_path: Path) -> None:
    result = attempt(sys.executable, "-B", ROOT / "tools/packaging/package.py", "--cpu", "z80",
                     "--output", tmp_path / "package")
    assert result.returncode == 2 and "cortex-m0" in result.stdout
    assert not (tmp_path / "package").exists()
