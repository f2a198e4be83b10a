"""--fit-atexit-pool on a link command. ../consumers has it in CMake and Make."""

import subprocess
from pathlib import Path

import pytest

from auditing import TENURE, Builder, audit, run_audit
from firmware import ROOT, Arguments, edited_script
from images import flash_and_ram

THREAD_LOCAL = ROOT / "tests/link/programs/thread_local.cpp"


def fit(builder: Builder, inputs: Arguments, *options: str,
        **board: str | Path) -> subprocess.CompletedProcess[str]:
    """Links firmware.elf, over an older one."""
    (builder.directory / "firmware.elf").write_text("stale")
    command = builder.toolchain.link_command(Path("firmware.elf"), inputs, **board)
    return run_audit(*options, "--fit-atexit-pool", *command, cwd=builder.directory)


def check_refused(builder: Builder, result: subprocess.CompletedProcess[str], cause: str) -> None:
    assert result.returncode == 1
    assert cause in result.stdout + result.stderr
    assert not (builder.directory / "firmware.elf").exists()


def test_the_image_is_that_of_the_right_macro(builder: Builder) -> None:
    by_hand = flash_and_ram(builder.build("statics.cpp", flags=["-DCAPACITY=4"]))
    result = fit(builder, builder.inputs("statics.cpp"))
    assert result.stdout == "firmware.elf: the atexit pool is fitted to 4 entries\n"
    assert flash_and_ram(builder.directory / "firmware.elf") == by_hand


def test_an_image_that_needs_no_entry(builder: Builder) -> None:
    """Without --gc-sections the pool stays, and so would the default one."""
    inputs = builder.inputs("finaliser.cpp", link=["-ltenure_atexit", "-Wl,--no-gc-sections"])
    assert fit(builder, inputs, startup="vendor").returncode == 0
    assert audit(builder.directory / "firmware.elf")["capacity"] == 0
    builder.toolchain.boot(builder.directory / "firmware.elf")


def test_ram_that_is_too_small_for_the_default_pool(builder: Builder) -> None:
    script = edited_script(builder.directory / "small.ld", "LENGTH = 1M - 64", "LENGTH = 512")
    assert fit(builder, builder.inputs("statics.cpp"), script=script).returncode == 0
    check_refused(builder, fit(builder, builder.inputs("statics.cpp"), "--atexit-budget=60",
                               script=script), "the link failed with a pool of 64 entries")


def test_thread_locals_need_a_budget(builder: Builder) -> None:
    inputs = builder.inputs(THREAD_LOCAL)
    check_refused(builder, fit(builder, inputs), "does not show how many tasks have thread_locals")
    assert "fitted to 8 entries" in fit(builder, inputs, "--atexit-budget=5").stdout


@pytest.mark.parametrize("source, link, options, cause", [
    ("unbounded.cpp", TENURE, ["--atexit-budget=9"], "registers a destructor in a loop"),
    ("statics.cpp", [], [], "link tenure::atexit"),
    ("statics.cpp", ["-lmissing"], [], "-lmissing"),
    ("heap.cpp", TENURE, ["--forbid-heap"], "a heap is linked"),
])
def test_refusals(builder: Builder, source: str, link: list[str], options: list[str],
                  cause: str) -> None:
    check_refused(builder, fit(builder, builder.inputs(source, link=link), *options), cause)


@pytest.mark.parametrize("arguments, cause", [
    ([], "give either FIRMWARE.elf"),
    (["a.elf", "--fit-atexit-pool", "g++", "-o", "a.elf"], "give either FIRMWARE.elf"),
    (["--fit-atexit-pool", "g++", "main.o"], "needs '-o FIRMWARE.elf'"),
    (["--fit-atexit-pool", "no-such-linker", "-o", "a.elf"], "cannot run no-such-linker"),
    (["--fit-atexit-pool", "g++", "-o", "no/a.elf"], "No such file or directory"),
])
def test_bad_commands(tmp_path: Path, arguments: list[str], cause: str) -> None:
    result = run_audit(*arguments, cwd=tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr
