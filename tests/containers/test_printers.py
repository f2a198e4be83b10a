"""The GDB script prints each container of programs/printed.cpp."""

import re

import pytest

from debugger import debug
from firmware import BUILD_DIR, ROOT, Toolchain

# "@" stands for an address.
EXPECTED = {
    "output string": r'"a\000\"b\""',
    "output no_string": '""',
    "output vector": "Vector of 3, capacity 3 = {1, 2, 3}",
    "output no_vector": "Vector of 0",
    "output nested": "Vector of 2, capacity 2 = {Vector of 1, capacity 1 = {1}, Vector of 0}",
    "output deque": "Deque of 3 = {1, 2, 3}",
    "output map": 'HashMap of 1 = {["one"] = 1}',
    "output aligned": "HashMap of 1 = {[1] = {value = 7}}",
    "output tree": 'TreeMap of 2 = {["a"] = 1, ["b"] = 2}',
    "output multi": "TreeMultiMap of 2 = {[1] = {value = 8}, [1] = {value = 9}}",
    "output sorted": "TreeSet of 6 = {1, 2, 3, 4, 5, 6}",
    "output function": "Function at @ @ <Twice(int)>",
    "output no_function": "nullptr",
    "output device": 'Device at @ {name = "hub", peers = Vector of 1, capacity 4 = '
                     "{Device at @ <shown above>}}",
    "with print elements 2 -- output vector": "Vector of 3, capacity 3 = {1, 2...}",
    "output *('tenure::String' *) &'tenure::internal::fast_path'.starts":
        "String at @ <not an object in the heap>",
}
COMMANDS = [*EXPECTED, "output set", "output closure", "tenure heap"]


@pytest.fixture(scope="module")
def printed() -> dict[str, str]:
    script = [f"source {ROOT}/tools/gdb/tenure.py", "break Checkpoint", "continue"]
    for command in COMMANDS:
        script += ["echo <<<", command, "echo >>>"]
    transcript = debug(Toolchain().cpu, BUILD_DIR / "tests/containers/containers_printed.elf",
                       *script)
    outputs = re.findall(r"<<<(.*?)\n?>>>(?!>)", re.sub(r"0x[0-9a-f]+", "@", transcript), re.S)
    return dict(zip(COMMANDS, outputs, strict=True))


@pytest.mark.parametrize("command", EXPECTED)
def test_prints(printed: dict[str, str], command: str) -> None:
    assert printed[command] == EXPECTED[command]


def test_prints_a_set_in_any_order(printed: dict[str, str]) -> None:
    title, elements = printed["output set"].split(" = ")
    assert title == "HashSet of 3"
    assert sorted(elements.strip("{}").split(", ")) == ["5", "6", "7"]


def test_prints_a_closures_captures(printed: dict[str, str]) -> None:
    assert printed["output closure"].replace("__", "") == 'Function at @ {gain = 3, unit = "mV"}'


def test_counts_the_containers_memory(printed: dict[str, str]) -> None:
    assert "VectorBuffer<short>" in printed["tenure heap"]
