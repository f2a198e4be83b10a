"""--allow excuses what is reached only through the functions that it names."""

from pathlib import Path

import pytest

from auditing import Builder, audit, names, run_audit


@pytest.fixture(scope="module")
def image(tmp_path_factory: pytest.TempPathFactory, libraries: Path) -> Path:
    return Builder(tmp_path_factory.mktemp("image"), libraries).build("two_heaps.cpp")


def allowing(*symbols: str) -> list[str]:
    return ["--forbid-heap", *(f"--allow={symbol}" for symbol in symbols)]


@pytest.mark.parametrize("spelling", ["radio::Start", "radio::Start(int)", "_ZN5radio5StartEi"])
def test_every_way_is_allowed(image: Path, spelling: str) -> None:
    result = run_audit(*allowing(spelling, "LogOpen"), image)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Heap: linked and allowed, through\n  main" in result.stdout


def test_the_chain_is_the_one_that_is_left(image: Path) -> None:
    facts = audit(image, *allowing("LogOpen"), status=1)
    assert names(facts["heap_chain"]) == ["main", "radio::Start(int)",
                                          "radio::Reserve(unsigned int)", "malloc"]


def test_an_interrupt_that_shares_an_allowed_functions_callee(builder: Builder) -> None:
    facts = audit(builder.build("two_heaps.cpp", flags=["-DHANDLER"]),
                  *allowing("radio::Start", "LogOpen"), status=1)
    assert "SysTick_Handler" in names(facts["heap_chain"])


def test_dead_code_that_comes_with_an_allowed_library_function(builder: Builder) -> None:
    """newlib's `printf` and `rand` share their sections with functions that allocate too."""
    source = builder.directory / "logging.cpp"
    source.write_text('#include <cstdio>\n#include <cstdlib>\n'
                      'int main() { std::printf("%d", std::rand()); }\n')
    image = builder.build(source)
    audit(image, *allowing("printf"), status=1)
    audit(image, *allowing("printf", "rand"))


def test_a_name_that_is_not_there(image: Path) -> None:
    [warning] = audit(image, *allowing("Start", "LogOpen"), status=1)["warnings"]
    assert warning.startswith("--allow Start names no function")
