"""What tasks add to an image, and which kernel configurations the adapter refuses."""

import re
from pathlib import Path

import pytest

from firmware import BUILD_DIR, ROOT, Toolchain, attempt, run

TOOLCHAIN = Toolchain()
KERNEL = ROOT / "tests/boards/freertos"


def listing(image: str) -> str:
    """Each symbol that the image defines, with its source file."""
    return run("arm-none-eabi-nm", "--defined-only", "--demangle", "--line-numbers",
               BUILD_DIR / "tests/tasks" / f"{image}.elf")


@pytest.mark.parametrize("name", [
    "gc/tasks/tasks.cpp", "gc/tasks/token.cpp", "::LockHeap", "::UnlockHeap", "::CurrentTask",
    "::EnterCritical", "::MarkTask", "::sharing_starter"])
def test_a_program_without_tasks_links_nothing_for_them(name: str) -> None:
    assert name in listing("tasks_freertos")
    assert name not in listing("tasks_unused")


def test_tasks_without_the_heap_link_none_of_it() -> None:
    symbols = listing("tasks_without_heap")
    assert "LockStaticInit" in symbols
    assert "src/gc/" not in symbols


def compile_adapter(directory: Path, **settings: int) -> tuple[int, str]:
    """Compiles it with the tests' configuration and these changes."""
    changes = "".join(f"#undef {name}\n#define {name} {value}\n"
                      for name, value in settings.items())
    original = (KERNEL / "config/FreeRTOSConfig.h").read_text()
    (directory / "FreeRTOSConfig.h").write_text(original + changes)
    result = attempt(*TOOLCHAIN.driver, "-std=c++17", "-fsyntax-only", "-I", ROOT / "include",
                     "-I", directory, "-I", KERNEL, ROOT / "src/freertos/hooks.cpp")
    return result.returncode, result.stdout


@pytest.mark.parametrize("setting", [
    "configSUPPORT_STATIC_ALLOCATION", "configUSE_MUTEXES", "configUSE_RECURSIVE_MUTEXES",
    "INCLUDE_xTaskGetSchedulerState"])
def test_a_missing_setting_is_named(tmp_path: Path, setting: str) -> None:
    status, output = compile_adapter(tmp_path, **{setting: 0})
    assert status != 0
    assert f"set {setting} to 1 in FreeRTOSConfig.h" in output


@pytest.mark.parametrize("setting, value", [
    ("configNUMBER_OF_CORES", 2), ("configNUM_CORES", 2), ("portUSING_MPU_WRAPPERS", 1)])
def test_a_kernel_that_needs_other_hooks_is_refused(tmp_path: Path, setting: str,
                                                    value: int) -> None:
    status, output = compile_adapter(tmp_path, **{setting: value})
    assert status != 0
    assert re.search(r"error.*define the hooks yourself", output)


def test_timers_bring_the_schedulers_state(tmp_path: Path) -> None:
    assert compile_adapter(tmp_path, INCLUDE_xTaskGetSchedulerState=0, configUSE_TIMERS=1,
                           configNUMBER_OF_CORES=1) == (0, "")
