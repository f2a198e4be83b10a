"""With tenure::no_heap, ordinary C++ links no heap, and C++ that needs one does not link."""

from pathlib import Path

import pytest

from firmware import ROOT, symbols
from workbench import HEAP, UNWINDER, Workbench

TENURE = ["-ltenure_atexit", "-ltenure_guards", "-ltenure_no_heap"]
ORDINARY = str(ROOT / "tests/firmware/no_heap/ordinary.cpp")
NEW_IS_FORBIDDEN = "operator_new_is_forbidden_in_an_image_without_a_heap"


def allocating(bench: Workbench, expression: str) -> Path:
    return bench.object("allocation.cpp", f"-DALLOCATION={expression}")


@pytest.mark.parametrize("lto", ["-flto", "-fno-lto"])
def test_ordinary_code_links_no_heap_and_no_unwinder(bench: Workbench, lto: str) -> None:
    image = bench.link("-flto", bench.object(ORDINARY, lto), *TENURE)
    assert not (HEAP | UNWINDER) & symbols(image)
    bench.toolchain.boot(image)


def test_without_no_heap_the_same_code_links_a_heap(bench: Workbench) -> None:
    assert HEAP & symbols(bench.link(bench.object(ORDINARY, "-fno-lto"), "-ltenure_atexit"))


@pytest.mark.parametrize("form", ["new", "new (std::nothrow)"])
@pytest.mark.parametrize("allocated", ["int", "int[2]", "Aligned", "Aligned[2]"])
def test_new_is_a_link_error_that_names_the_cause(bench: Workbench, form: str,
                                                  allocated: str) -> None:
    assert NEW_IS_FORBIDDEN in bench.link_error(allocating(bench, f"{form} {allocated}"), *TENURE)


def test_placement_new_works(bench: Workbench) -> None:
    image = bench.link(allocating(bench, "new (storage) Aligned{}"), *TENURE)
    assert not HEAP & symbols(image)
    bench.toolchain.boot(image)


def test_new_inside_the_library_is_a_link_error(bench: Workbench) -> None:
    messages = bench.link_error(bench.object("long_string.cpp"), *TENURE)
    assert NEW_IS_FORBIDDEN in messages.replace(" ", "_")


@pytest.mark.parametrize("attempt", ["may_throw()", "throw 1"])
def test_catch_is_a_link_error_that_names_the_cause(bench: Workbench, attempt: str) -> None:
    program = bench.object("catching.cpp", "-fexceptions", f"-DATTEMPT={attempt}")
    assert "catch_is_forbidden_because_throw_needs_a_heap" in bench.link_error(program, *TENURE)


def test_assert_gives_its_condition_in_this_librarys_order(bench: Workbench) -> None:
    assert bench.run(bench.object("assertion.cpp"), *TENURE) == "the condition"
