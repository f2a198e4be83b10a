"""Each way of adding Tenure builds firmware in which every destructor runs."""

from pathlib import Path

import pytest

from building import ALL_RAN, CLANG, NONE_RAN, boot, build, configure
from firmware import BUILD_DIR, attempt, run, symbols

HEAP = {"malloc", "_malloc_r", "_free_r"}

FROM_SOURCE_OR_INSTALLED = pytest.mark.parametrize(
    "variable, place", [("TENURE_SOURCE", "checkout"), ("CMAKE_PREFIX_PATH", "prefix")])


def check_image(image: Path) -> None:
    assert boot(image) == ALL_RAN
    assert "tenure_guard_acquire" in symbols(image)
    assert not HEAP & symbols(image)
    assert "__cxa_thread_atexit" not in symbols(image)


def check_firmware(directory: Path, suffix: str = "") -> None:
    check_image(directory / f"firmware{suffix}")
    check_image(directory / f"indirect{suffix}")


def test_without_tenure_the_firmware_loses_destructors(projects: Path) -> None:
    """Without this, the tests below could not tell who won."""
    project = projects / "make_installed"
    run("make", "--always-make", "COMPONENTS=", "OBJECTS=startup.o main.o drivers.o", cwd=project)
    assert boot(project / "firmware") in (0, NONE_RAN)
    assert HEAP & symbols(project / "firmware")


def test_fetch_content(projects: Path, checkout: Path) -> None:
    check_firmware(build(projects / "fetch_content", f"-DTENURE_URL={checkout.as_uri()}",
                         "-DCMAKE_BUILD_TYPE=MinSizeRel",
                         "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON"))


def test_subdirectory_with_no_build_type(projects: Path, checkout: Path) -> None:
    directory = build(projects / "subdirectory", f"-DTENURE_SOURCE={checkout}",
                      "-G", "Unix Makefiles")
    check_firmware(directory)

    assert not (directory / "tenure/tests").exists()
    assert not (directory / "tenure/examples").exists()
    run("cmake", "--install", directory, "--prefix", directory / "installed")
    assert not (directory / "installed").exists()


def test_subdirectory_with_clang(projects: Path, checkout: Path) -> None:
    check_firmware(build(projects / "subdirectory", f"-DTENURE_SOURCE={checkout}", CLANG,
                         "-DCMAKE_BUILD_TYPE=Release"), ".elf")


def test_subdirectory_with_the_cpu_in_compile_options(projects: Path, checkout: Path) -> None:
    options = projects / "cpu.cmake"
    options.write_text("add_compile_options(-mcpu=cortex-m3 -mthumb)\n")
    directory = build(projects / "c_only", f"-DTENURE_SOURCE={checkout}", "-DCMAKE_CXX_FLAGS=",
                      f"-DCMAKE_PROJECT_consumer_INCLUDE={options}", target="firmware")
    assert boot(directory / "firmware") == ALL_RAN


def test_subdirectory_without_the_cpu_flags_says_so(projects: Path, checkout: Path) -> None:
    command, directory = configure(projects / "c_only", f"-DTENURE_SOURCE={checkout}",
                                   "-DCMAKE_CXX_FLAGS=")
    run(*command)
    result = attempt("cmake", "--build", directory)
    assert result.returncode != 0
    assert "give its sources your -mcpu" in result.stdout


def test_host_port_refuses_to_compile_for_firmware(checkout: Path) -> None:
    result = attempt("arm-none-eabi-g++", "-mcpu=cortex-m3", "-I", checkout / "include", "-E",
                     checkout / "src/port/host/lock.cpp")
    assert result.returncode != 0
    assert "Firmware takes src/port/cortex_m" in result.stdout


def test_package(projects: Path, prefix: Path) -> None:
    check_firmware(build(projects / "package", f"-DCMAKE_PREFIX_PATH={prefix}"))


def test_package_where_the_toolchain_searches_only_its_sysroot(projects: Path,
                                                               prefix: Path) -> None:
    check_firmware(build(projects / "package", f"-Dtenure_DIR={prefix}/lib/cmake/tenure",
                         "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY",
                         f"-DCMAKE_FIND_ROOT_PATH={projects}"))


def test_package_refuses_a_newer_version(projects: Path, prefix: Path) -> None:
    project = projects / "too_new"
    project.mkdir()
    text = (projects / "package/CMakeLists.txt").read_text()
    (project / "CMakeLists.txt").write_text(text.replace("tenure 0.2", "tenure 99"))
    result = attempt(*configure(project, f"-DCMAKE_PREFIX_PATH={prefix}")[0])
    assert result.returncode != 0
    assert "considered but not accepted" in result.stdout


@FROM_SOURCE_OR_INSTALLED
def test_the_audit_fails_a_build(projects: Path, variable: str, place: str,
                                 request: pytest.FixtureRequest) -> None:
    allocating = projects / "allocating.cmake"
    allocating.write_text("add_compile_definitions(ALLOCATE)\n")
    generator = "Ninja" if place == "checkout" else "Unix Makefiles"
    directory = build(projects / "c_only", f"-D{variable}={request.getfixturevalue(place)}",
                      "-G", generator, "-DAUDIT=ATEXIT_BUDGET;60",
                      f"-DCMAKE_PROJECT_consumer_INCLUDE={allocating}", target="firmware")
    for options, failure in [("ATEXIT_BUDGET;65", "the pool holds 64 entries"),
                             ("FORBID_HEAP", "a heap is linked: main -> malloc")]:
        run("cmake", f"-DAUDIT={options}", directory)
        for _ in range(2):  # The image that failed does not pass for up to date.
            result = attempt("cmake", "--build", directory, "--target", "firmware")
            assert result.returncode != 0
            assert failure in result.stdout


def test_the_audit_takes_every_option(projects: Path, prefix: Path) -> None:
    project = projects / "options"
    project.mkdir()
    (project / "main.cpp").write_text(
        "#include <cstdlib>\nvoid* volatile block;\nvoid Reserve(int n) { block = malloc(n); }\n"
        "struct Log { ~Log() {} } global;\n"
        "int main() { static int once = rand(); Reserve(once); }\n")
    text = (projects / "c_only/CMakeLists.txt").read_text()
    (project / "CMakeLists.txt").write_text(
        text.replace("consumer C)", "consumer C CXX)").replace("main.c", "main.cpp"))
    command, directory = configure(
        project, f"-DCMAKE_PREFIX_PATH={prefix}",
        "-DCMAKE_BUILD_TYPE=Debug",
        "-DCMAKE_CXX_FLAGS_DEBUG=-fno-exceptions -fno-threadsafe-statics -fno-use-cxa-atexit",
        "-DAUDIT=REQUIRE_GUARDS;ALLOW;rand;Reserve(int);FORBID_HEAP;REQUIRE_DESTRUCTORS")
    run(*command)
    output = attempt("cmake", "--build", directory).stdout
    assert "Verdict: FAIL, for 2 reasons" in output
    assert "Heap: linked and allowed" in output


def test_package_with_freertos(projects: Path, prefix: Path, checkout: Path) -> None:
    image = build(projects / "freertos", f"-DCMAKE_PREFIX_PATH={prefix}",
                  f"-DTENURE_SOURCE={checkout}",
                  f"-DLINKER_SCRIPT={BUILD_DIR / 'tests/boards/board.ld'}") / "firmware"
    assert "__wrap_vTaskStartScheduler" in symbols(image)
    assert boot(image) == 0


@pytest.mark.parametrize("options, error", [("FORBID_MALLOC", "'FORBID_MALLOC' is not FORBID_HEAP"),
                                            ("ATEXIT_BUDGET", "needs a number of entries"),
                                            ("ALLOW", "needs the name of a function")])
def test_the_audit_refuses_bad_options(projects: Path, prefix: Path, options: str,
                                       error: str) -> None:
    result = attempt(*configure(projects / "c_only", f"-DCMAKE_PREFIX_PATH={prefix}",
                                f"-DAUDIT={options}")[0])
    assert result.returncode != 0
    assert error in result.stdout


@FROM_SOURCE_OR_INSTALLED
def test_c_only_project(projects: Path, variable: str, place: str,
                        request: pytest.FixtureRequest) -> None:
    option = f"-D{variable}={request.getfixturevalue(place)}"
    image = build(projects / "c_only", option, target="firmware") / "firmware"
    assert boot(image) == ALL_RAN
    assert not HEAP & symbols(image)


def test_makefile_with_installed_libraries(projects: Path, prefix: Path) -> None:
    run("make", "--always-make", f"PREFIX={prefix}", cwd=projects / "make_installed")
    check_image(projects / "make_installed/firmware")
    report = run(prefix / "bin/tenure-audit", "--forbid-heap", projects / "make_installed/firmware")
    assert "Entries needed: at most 51; the pool holds 51" in report


def test_makefile_with_bare_sources(projects: Path, checkout: Path) -> None:
    run("make", "--always-make", f"TENURE={checkout}", cwd=projects / "make_sources")
    check_image(projects / "make_sources/firmware")


def test_makefile_with_bare_sources_of_no_unwind(projects: Path, checkout: Path) -> None:
    project = projects / "make_sources"
    run("make", "--always-make", f"TENURE={checkout}", "COMPONENTS=atexit guards no_unwind",
        "OBJECTS=startup.o main.o drivers.o", cwd=project)
    assert boot(project / "firmware") == ALL_RAN


def test_makefile_with_bare_sources_of_discard(projects: Path, checkout: Path) -> None:
    project = projects / "make_sources"
    run("make", "--always-make", f"TENURE={checkout}", "COMPONENTS=atexit/discard",
        "OBJECTS=startup.o main.o drivers.o pool.o", cwd=project)
    assert boot(project / "firmware") == NONE_RAN
