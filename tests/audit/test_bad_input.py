"""What cannot be audited gives status 2, and one line that names the cause."""

from pathlib import Path

import pytest

from auditing import Builder, run_audit
from firmware import run


@pytest.fixture(scope="module")
def image(tmp_path_factory: pytest.TempPathFactory, libraries: Path) -> Path:
    return Builder(tmp_path_factory.mktemp("image"), libraries).build("statics.cpp")


def check_refused(path: Path, cause: str, *options: str) -> None:
    result = run_audit(*options, path)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"tenure-audit: {path}: {cause}")


def test_missing_file(tmp_path: Path) -> None:
    check_refused(tmp_path / "no such.elf", "No such file", "--json")


def test_directory(tmp_path: Path) -> None:
    check_refused(tmp_path, "Is a directory")


@pytest.mark.parametrize("length, cause", [(0, "not an ELF file"), (20, "truncated"),
                                           (5000, "truncated"), (-1, "truncated")])
def test_truncated(image: Path, tmp_path: Path, length: int, cause: str) -> None:
    (tmp_path / "cut").write_bytes(image.read_bytes()[:length])
    check_refused(tmp_path / "cut", cause)


@pytest.mark.parametrize("option, cause", [("--strip-all", "stripped"),
                                           ("--discard-all", "stripped"),
                                           ("--only-keep-debug", "has no code"),
                                           ("--output-target=binary", "not an ELF file"),
                                           ("--output-target=ihex", "not an ELF file")])
def test_converted(image: Path, tmp_path: Path, option: str, cause: str) -> None:
    run("arm-none-eabi-objcopy", option, image, tmp_path / "converted")
    check_refused(tmp_path / "converted", cause)


def test_another_architecture(image: Path, tmp_path: Path) -> None:
    content = bytearray(image.read_bytes())
    content[18] = 243  # e_machine
    (tmp_path / "other").write_bytes(content)
    check_refused(tmp_path / "other", "not an Arm image: it is built for RISC-V")


def test_object_file(image: Path) -> None:
    check_refused(image.with_name("0.o"), "not a linked image")


def test_missing_binutils(image: Path, tmp_path: Path) -> None:
    check_refused(image, f"cannot run {tmp_path}/readelf", f"--binutils-prefix={tmp_path}/")


@pytest.mark.parametrize("budget", ["-1", "many"])
def test_budget_that_is_no_number_of_entries(image: Path, budget: str) -> None:
    result = run_audit(f"--atexit-budget={budget}", image)
    assert result.returncode == 2
    assert f"'{budget}' is not a number of entries" in result.stderr
