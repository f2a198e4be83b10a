"""Each way of ending a program runs the list, and `exit` behaves as the stock library's does."""

import pytest

from firmware import symbols
from workbench import ALL_DESTROYED, HEAP, Workbench


@pytest.mark.parametrize("startup", ["crt0", "vendor"])
def test_exit_trace_equals_stock(bench: Workbench, startup: str) -> None:
    program = [bench.object("exit_trace.cpp")]
    if startup == "vendor":
        program.append(bench.object("dso_handle.cpp"))
    stock = bench.run(*program, startup=startup, status=7)
    assert bench.run(*program, "-ltenure_atexit", startup=startup, status=7) == stock

    steps = stock.splitlines()
    assert "stdout" in steps
    assert startup == "vendor" or "fini_array" in steps
    assert [step for step in steps if step not in ("stdout", "fini_array")] == [
        "on_exit 7", "local", "atexit", "registered during exit", "element 1", "element 0",
        "first global"]


@pytest.mark.parametrize("startup", ["crt0", "vendor"])
@pytest.mark.parametrize("shutdown", ["Exit", "FinalizeThenExit", "OnlyCxaFinalize"])
def test_each_destructor_runs_once(bench: Workbench, shutdown: str, startup: str) -> None:
    main = bench.object("shutdown.cpp", f"-DSHUTDOWN={shutdown}")
    assert bench.run(bench.object("statics.cpp"), main, "-ltenure_atexit",
                     startup=startup) == ALL_DESTROYED


@pytest.mark.parametrize("shutdown", ["Exit", "OnlyFiniArray"])
def test_script_that_keeps_every_fini_array(bench: Workbench, shutdown: str) -> None:
    main = bench.object("shutdown.cpp", f"-DSHUTDOWN={shutdown}")
    script = bench.script_keeping_every_fini_array()
    assert bench.run(bench.object("statics.cpp"), main, bench.entry_points_for_newer_picolibc(),
                     "-ltenure_atexit", script=script) == ALL_DESTROYED


@pytest.mark.parametrize("startup", ["crt0", "vendor"])
def test_discard_runs_nothing(bench: Workbench, startup: str) -> None:
    assert bench.run(*bench.statics(), "-ltenure_atexit_discard", startup=startup) == ""


def test_exit_destroys_thread_locals_before_any_static(bench: Workbench) -> None:
    image = bench.link("-ltenure_atexit", bench.object("thread_local.cpp"), "-ltenure_guards")
    assert bench.toolchain.boot(image) == "thread_local later earlier "
    assert not HEAP & symbols(image)


def test_discard_runs_no_thread_local(bench: Workbench) -> None:
    image = bench.link(bench.object("thread_local.cpp"), "-ltenure_atexit_discard",
                       "-ltenure_guards")
    assert bench.toolchain.boot(image) == ""
    assert not HEAP & symbols(image)
