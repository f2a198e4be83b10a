"""What tasks add to an image, and which builds the adapters refuse."""

import re
from pathlib import Path

import pytest

from firmware import BUILD_DIR, ROOT, Toolchain, attempt, run

TOOLCHAIN = Toolchain()
BOARDS = ROOT / "tests/boards"
FREERTOS = BOARDS / "freertos"
HEADERS = {"freertos": [FREERTOS, FREERTOS / "config"],
           "cmsis_rtos2": [BOARDS / "cmsis_rtos2", BOARDS / "cmsis_rtos2/rtx"],
           "threadx": [BOARDS / "threadx"]}
WRAPPED = {"freertos": ["vTaskStartScheduler", "vTaskDelete"],
           "cmsis_rtos2": ["osKernelStart", "osThreadTerminate", "osThreadExit"],
           "threadx": ["tx_application_define", "_tx_thread_terminate"]}


def listing(image: str) -> str:
    """Each symbol that the image defines, with its source file."""
    return run("arm-none-eabi-nm", "--defined-only", "--demangle", "--line-numbers",
               BUILD_DIR / "tests/tasks" / f"{image}.elf")


def test_a_program_without_tasks_links_nothing_for_them() -> None:
    with_tasks, without = listing("tasks_freertos"), listing("tasks_unused")
    for name in ["gc/tasks/", "::LockHeap", "::UnlockHeap", "::CurrentTask", "::EnterCritical",
                 "::sharing_starter"]:
        assert name in with_tasks
        assert name not in without


@pytest.mark.parametrize("kernel", HEADERS)
def test_tasks_without_the_heap_link_none_of_it(kernel: str) -> None:
    symbols = listing(f"tasks_without_heap_{kernel}")
    assert "LockStaticInit" in symbols
    assert "src/gc/" not in symbols


def compile_adapter(directory: Path, adapter: str, headers: list[Path], *flags: str,
                    **settings: int) -> tuple[int, str]:
    """Makes hooks.o there, with the tests' FreeRTOSConfig.h and these changes to it."""
    changes = "".join(f"#undef {name}\n#define {name} {value}\n"
                      for name, value in settings.items())
    original = (FREERTOS / "config/FreeRTOSConfig.h").read_text()
    (directory / "FreeRTOSConfig.h").write_text(original + changes)
    includes = [f"-I{path}" for path in (directory, ROOT / "include", BOARDS, *headers)]
    result = attempt(*TOOLCHAIN.driver, "-std=c++17", "-fno-exceptions", "-Wall", *flags, *includes,
                     "-c", ROOT / "src" / adapter / "hooks.cpp", "-o", directory / "hooks.o")
    return result.returncode, result.stdout


def link_no_heap(directory: Path, kernel: str, wrapped: list[str], *more: str | Path) -> str:
    """Links hooks.o by hand into a program that deletes a task. Gives the linker's complaints."""
    tasks = BUILD_DIR / "tests/tasks/CMakeFiles" / f"tasks_without_heap_{kernel}.dir"
    objects = [*tasks.glob("programs/*.obj"), *tasks.glob("os/*.obj"),
               *(BUILD_DIR / "tests/boards/CMakeFiles" / f"board_{kernel}.dir").rglob("*.obj"),
               directory / "hooks.o", *more, BUILD_DIR / "src/libtenure_support.a",
               *(f"-Wl,--wrap={name}" for name in wrapped)]
    result = attempt(*TOOLCHAIN.link_command(directory / "image.elf", objects))
    assert (result.returncode == 0) == ("undefined reference" not in result.stdout), result.stdout
    return result.stdout


@pytest.mark.parametrize("setting, others", [
    ("configSUPPORT_STATIC_ALLOCATION", {}), ("configUSE_MUTEXES", {}),
    ("configUSE_RECURSIVE_MUTEXES", {}), ("INCLUDE_eTaskGetState", {}),
    ("INCLUDE_xTaskGetSchedulerState", {"configUSE_TIMERS": 0})])
def test_a_missing_setting_is_named(tmp_path: Path, setting: str, others: dict[str, int]) -> None:
    status, output = compile_adapter(tmp_path, "freertos", [FREERTOS], **{setting: 0}, **others)
    assert status != 0
    assert f"set {setting} to 1 in FreeRTOSConfig.h" in output


def test_only_a_program_that_deletes_needs_the_settings_for_that(tmp_path: Path) -> None:
    settings = ["configRECORD_STACK_HIGH_ADDRESS", "INCLUDE_eTaskGetState", "INCLUDE_vTaskDelay"]
    assert compile_adapter(tmp_path, "freertos", [FREERTOS], configUSE_TIMERS=0,
                           **dict.fromkeys(settings, 0)) == (0, "")
    complaints = link_no_heap(tmp_path, "freertos", WRAPPED["freertos"])
    for setting in settings:
        assert f"set_{setting}_to_1_in_FreeRTOSConfig_h" in complaints

    source = tmp_path / "no_deletion.cpp"
    source.write_text('extern "C" void NoDeletion() {}\n')
    assert link_no_heap(tmp_path, "freertos", [*WRAPPED["freertos"], "_ZN2os6DeleteERNS_5BlockE"],
                        TOOLCHAIN.compile(source, tmp_path / "no_deletion.o"),
                        "-Wl,--defsym=__wrap__ZN2os6DeleteERNS_5BlockE=NoDeletion") == ""


@pytest.mark.parametrize("kernel", HEADERS)
def test_a_link_by_hand_must_wrap_every_call(tmp_path: Path, kernel: str) -> None:
    assert compile_adapter(tmp_path, kernel, HEADERS[kernel]) == (0, "")
    start, *deletions = WRAPPED[kernel]
    assert link_no_heap(tmp_path, kernel, WRAPPED[kernel]) == ""
    complaints = link_no_heap(tmp_path, kernel, [start])
    for name in deletions:
        assert f"__real_{name}" in complaints


@pytest.mark.parametrize("setting, value", [
    ("configNUMBER_OF_CORES", 2), ("configNUM_CORES", 2), ("portUSING_MPU_WRAPPERS", 1)])
def test_a_kernel_that_needs_other_hooks_is_refused(tmp_path: Path, setting: str,
                                                    value: int) -> None:
    status, output = compile_adapter(tmp_path, "freertos", [FREERTOS], **{setting: value})
    assert status != 0
    assert re.search(r"error.*define the hooks yourself", output)


def test_timers_bring_the_schedulers_state(tmp_path: Path) -> None:
    assert compile_adapter(tmp_path, "freertos", [FREERTOS], INCLUDE_xTaskGetSchedulerState=0,
                           configUSE_TIMERS=1, configNUMBER_OF_CORES=1) == (0, "")


def test_cmsis_over_freertos_is_the_freertos_adapter(tmp_path: Path) -> None:
    assert compile_adapter(tmp_path, "cmsis_rtos2", [BOARDS / "cmsis_rtos2", FREERTOS]) == (0, "")
    assert link_no_heap(tmp_path, "freertos", WRAPPED["freertos"] + WRAPPED["cmsis_rtos2"]) == ""
    TOOLCHAIN.boot(tmp_path / "image.elf")


def test_cmsis_over_another_kernel_is_refused(tmp_path: Path) -> None:
    status, output = compile_adapter(tmp_path, "cmsis_rtos2", [BOARDS / "cmsis_rtos2"])
    assert status != 0
    assert "Put rtx_os.h or FreeRTOS.h on the include path" in output


def test_threadx_may_mask_by_priority(tmp_path: Path) -> None:
    assert compile_adapter(tmp_path, "threadx", HEADERS["threadx"], "-DTX_PORT_USE_BASEPRI",
                           "-DTX_PORT_BASEPRI=0x60") == (0, "")
    assert link_no_heap(tmp_path, "threadx", WRAPPED["threadx"]) == ""
    TOOLCHAIN.boot(tmp_path / "image.elf")
