"""Misuse of a container that the compiler can see is refused, with advice on what to do."""

from pathlib import Path

import pytest

from firmware import ROOT, Toolchain, attempt

REFUSALS = {
    "Vector<const int> constants(1);": "make the container const",
    "Vector<Immovable>().reserve(1);": "store Pointers to a type that cannot move",
    "struct Loud { ~Loud() noexcept(false); }; Deque<Loud> loud(1);": "make it public and noexcept",
    "String().AppendNumber(1.5f);": "AppendFixed(value, decimals)",
    'String().AppendFormat("%s", 1);': "-Werror=format",
    "String none = nullptr;": 'pass ""',
}


@pytest.fixture(scope="module")
def errors(tmp_path_factory: pytest.TempPathFactory) -> str:
    source: Path = tmp_path_factory.mktemp("refusals") / "wrong.cpp"
    functions = (f"void Wrong{number}() {{ {code} }}\n" for number, code in enumerate(REFUSALS))
    source.write_text("#include <tenure/containers.hpp>\nusing namespace tenure;\n"
                      + "".join(functions))
    return attempt(*Toolchain().driver, "-std=c++17", "-fsyntax-only", "-Werror=format",
                   "-I", ROOT / "include", source).stdout


@pytest.mark.parametrize("code", REFUSALS)
def test_is_refused_with_advice(errors: str, code: str) -> None:
    assert REFUSALS[code] in errors
