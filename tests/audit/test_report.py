"""How the report reads, and what it claims."""

import os
import subprocess
from pathlib import Path

import pytest

from auditing import AUDIT, PROGRAMS, Builder, audit, run_audit
from firmware import ROOT

THREAD_LOCAL = ROOT / "tests/link/programs/thread_local.cpp"


@pytest.fixture(scope="module")
def failing(tmp_path_factory: pytest.TempPathFactory, libraries: Path) -> Path:
    builder = Builder(tmp_path_factory.mktemp("image"), libraries)
    return builder.build("statics.cpp", flags=["-DCAPACITY=1"])


def test_the_verdict_comes_first_and_then_its_reasons(failing: Path) -> None:
    lines = subprocess.run([AUDIT, failing.name], cwd=failing.parent, text=True, check=False,
                           stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout.splitlines()
    assert lines[0] == "Verdict: FAIL, for 1 reason"
    assert lines[1].startswith("tenure-audit: firmware.elf: the pool holds 1 entries")


def test_a_path_is_relative_where_that_is_shorter(failing: Path, tmp_path: Path) -> None:
    assert "  (programs/statics.cpp:18)\n" in run_audit(failing, cwd=PROGRAMS.parent).stdout
    deep = tmp_path.joinpath(*"a" * len(str(PROGRAMS)))
    deep.mkdir(parents=True)
    assert f"  ({PROGRAMS}/statics.cpp:18)\n" in run_audit(failing, cwd=deep).stdout


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_reader_that_has_gone(failing: Path, options: list[str]) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        result = subprocess.run([AUDIT, *options, failing], stdout=closed, stderr=subprocess.PIPE,
                                text=True, check=False)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "the pool holds 1 entries" in line


def test_an_assumption_is_never_called_a_limit(builder: Builder) -> None:
    image = builder.build("handlers.cpp")
    assert "Entries needed: 3, on an assumption;" in run_audit(image).stdout
    assert "Entries needed: 7, if the budget holds;" in run_audit("--atexit-budget=6", image).stdout


@pytest.mark.parametrize("calls", ["-mno-long-calls", "-mlong-calls"])
def test_an_entry_point_that_is_also_passed_on(builder: Builder, calls: str) -> None:
    [call] = audit(builder.build("passing.cpp", flags=[calls]))["atexit_calls"]
    assert call["through_pointer"]


def test_thread_locals_take_the_budget(builder: Builder) -> None:
    image = builder.build(THREAD_LOCAL)
    text = run_audit(image).stdout
    assert "thread_locals, for a number of tasks that the audit cannot know: 1\n" in text
    assert "Entries needed: 4, on an assumption;" in text
    facts = audit(image, "--atexit-budget=5", "--require-destructors")
    assert (facts["bound"], facts["atexit_calls"]) == (8, [])


def test_another_hook_for_thread_locals(builder: Builder, tmp_path: Path) -> None:
    own = tmp_path / "own.cpp"
    own.write_text('extern "C" int __cxa_thread_atexit() { return 0; }')
    [warning] = audit(builder.build(THREAD_LOCAL, own))["warnings"]
    assert warning.startswith("__cxa_thread_atexit is not Tenure's")


@pytest.mark.parametrize("flags", [[], ["-DMAIN"]])
def test_start_up_code_that_runs_again(builder: Builder, flags: list[str]) -> None:
    image = builder.build("restarting.cpp", flags=flags)
    assert int(builder.toolchain.boot(image).split()[0]) == 4
    [obstacle] = audit(image, status=1)["cannot_bound"]
    assert obstacle["problem"] == "may run start-up code many times"
