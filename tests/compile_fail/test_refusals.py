"""Misuse of the heap that the compiler can see is refused, with advice on what to do."""

from pathlib import Path
from typing import NamedTuple

import pytest

from firmware import ROOT, Toolchain, attempt

PREAMBLE = """\
#include <tenure/gc.hpp>
using namespace tenure;
struct Base { int value; };
struct Derived : Base { int more; };
struct Throwing { ~Throwing() noexcept(false); };
class Private { ~Private(); };
extern Pointer<Base> p, q;
extern Pointer<Derived> derived;
extern Pointer<Base[]> array;
extern Pointer<Derived[]> derived_array;
extern Heap<2048> heap;
extern RegionHeap region;
extern Pin<Base> pin;
"""


class Case(NamedTuple):
    wrong: str
    advice: str
    right: str


CASES = [
    Case("Heap<2047> small;", "give it at least 2048 bytes", "Heap<2048> small;"),
    Case("static Heap<(16 << 20) + 1> large;", "give it at most 16 MiB",
         "static Heap<16 << 20> large;"),
    Case("auto copy = heap;", "pass a reference", "auto& same = heap;"),
    Case("heap = heap;", "pass a reference", "auto& same = heap;"),
    Case("auto copy = region;", "There is one heap at a time", "auto& same = region;"),
    Case("MakeAlignedArray<Throwing>(1, 32);", "make it public and noexcept",
         "MakeAlignedArray<Base>(1, 32);"),
    Case("Make<Throwing>();", "make it public and noexcept", "Make<Base>();"),
    Case("Make<Private>();", "make it public and noexcept", "Make<Base>();"),
    Case("Make<int[3]>();", "call MakeArray<T>(n)", "MakeArray<int>(3);"),
    Case("p = new (p) Base[3];", "Call MakeArray<T>(n)", "array = MakeArray<Base>(3);"),
    Case("Pointer<int[3]> sized;", "use Pointer<T[]>", "Pointer<int[]> sized;"),
    Case("array = array.data();", "keep the result of MakeArray", "p = array.data();"),
    Case("p + 1;", "index a Pointer<T[]>", "array[1];"),
    Case("array - 1;", "index a Pointer<T[]>", "array.end() - 1;"),
    Case("StaticPointerCast<Base[]>(derived_array);", "Cast the elements",
         "StaticPointerCast<Derived>(p);"),
    Case("DynamicPointerCast<Base>(derived_array);", "Cast the elements",
         "DynamicPointerCast<Base>(derived);"),
    Case("auto copy = pin;", "Move it, or make another", "auto moved = std::move(pin);"),
    Case("pin = pin;", "Move it, or make another", "pin = p;"),
    Case("pin.size();", "Only a Pin<T[]> has a size", "Pin(array).size();"),
    Case("pin[0];", "Only a Pin<T[]> has elements", "Pin{array}[0];"),
]


def check(directory: Path, *statements: str) -> tuple[bool, str]:
    """Whether the statements compile, and the messages."""
    source = directory / "program.cpp"
    source.write_text(PREAMBLE + "".join(f"void Use{number}() {{ {statement} }}\n"
                                         for number, statement in enumerate(statements)))
    result = attempt(*Toolchain().driver, "-std=c++17", "-w", "-fsyntax-only",
                     "-I", ROOT / "include", source)
    return result.returncode == 0, result.stdout


def test_the_right_spellings_compile(tmp_path: Path) -> None:
    compiled, messages = check(tmp_path, *(case.right for case in CASES))
    assert compiled, messages


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.wrong)
def test_refused_with_advice(case: Case, tmp_path: Path) -> None:
    compiled, messages = check(tmp_path, case.wrong)
    assert not compiled
    assert case.advice in messages
