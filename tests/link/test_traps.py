"""Whatever the link order, the override wins or the link fails."""

import re

import pytest

from firmware import attempt, run, symbols
from workbench import ALL_DESTROYED, STOCK_TABLE, Workbench

DUPLICATE = "(multiple definition of `|duplicate symbol: )"


def arrange(bench: Workbench, order: str) -> list[str]:
    suffix = "_nano" if bench.toolchain.libc == "newlib-nano" else ""
    words = {
        "objects": list(map(str, bench.statics())),
        "tenure": ["-ltenure_atexit"],
        "path": [str(bench.libraries / "libtenure_atexit.a")],
        "c": [f"-lc{suffix}"],
        "stdc++": [f"-lstdc++{suffix}"],
        "supc++": [f"-lsupc++{suffix}"],
        "(": ["-Wl,--start-group"],
        ")": ["-Wl,--end-group"],
        "[": ["-Wl,--whole-archive"],
        "]": ["-Wl,--no-whole-archive"],
    }
    return [argument for word in order.split() for argument in words[word]]


def test_stock_library_loses_destructors(bench: Workbench) -> None:
    """Without this, the tests below could not tell who won."""
    image = bench.link(*bench.statics())
    assert STOCK_TABLE & symbols(image)
    assert len(bench.toolchain.boot(image).split()) in (31, 32)


@pytest.mark.parametrize("order", [
    "objects tenure",
    "tenure objects",
    "path objects",
    "objects tenure tenure",
    "objects tenure stdc++ c",
    "objects ( tenure supc++ c )",
    "( tenure supc++ c ) objects",
    "objects [ tenure ] supc++",
    "[ tenure ] objects",
])
def test_override_wins(bench: Workbench, order: str) -> None:
    assert bench.run(*arrange(bench, order)) == ALL_DESTROYED


@pytest.mark.parametrize("order", [
    "objects stdc++ tenure",
    "objects c tenure",
    "objects stdc++ c tenure",
    "c stdc++ objects tenure",
    "objects ( c supc++ tenure )",
])
def test_after_the_stock_libraries_it_wins_or_fails(bench: Workbench, order: str) -> None:
    image = bench.path(".elf")
    link = attempt(*bench.command(image, arrange(bench, order)))
    if link.returncode == 0:
        assert bench.toolchain.boot(image) == ALL_DESTROYED
    else:
        assert re.search(DUPLICATE + r"\w*atexit", link.stdout), link.stdout


def test_used_only_by_libstdcxx(bench: Workbench) -> None:
    program = bench.object("library_statics.cpp")
    image = bench.link("-ltenure_atexit", program, startup="vendor")
    assert "__aeabi_atexit" in symbols(image)
    assert not STOCK_TABLE & symbols(image)
    bench.toolchain.boot(image)


def test_without_gc_sections(bench: Workbench) -> None:
    image = bench.link(*bench.statics(), bench.pool(50), "-ltenure_atexit", "-Wl,--no-gc-sections")
    assert bench.toolchain.boot(image) == ALL_DESTROYED
    assert not [name for name in symbols(image) if "default_entries" in name]


def test_lld_makes_no_orphan_section(bench: Workbench) -> None:
    """GNU ld places one beside its like."""
    flags = ["-Wl,--no-gc-sections,--orphan-handling=warn"]
    inputs = [*bench.statics(), "-ltenure_atexit", *flags]
    messages = run(*bench.command(bench.path(".elf"), inputs))
    assert (".fini_array_onexit" in messages) == (not bench.toolchain.clang)


def test_own_pool_wins_after_the_library(bench: Workbench) -> None:
    image = bench.link("-ltenure_atexit", *bench.statics(), bench.pool(50))
    assert bench.toolchain.boot(image) == ALL_DESTROYED
    assert not [name for name in symbols(image) if "default_entries" in name]


def test_without_cxa_atexit(bench: Workbench) -> None:
    """GCC then uses .fini_array, and clang `atexit`."""
    assert bench.run(*bench.statics("-fno-use-cxa-atexit"), "-ltenure_atexit") == ALL_DESTROYED


@pytest.mark.parametrize("first, second", [("atexit", "atexit_discard"),
                                           ("atexit_discard", "atexit")])
def test_pool_and_discard_do_not_link_together(bench: Workbench, first: str, second: str) -> None:
    error = bench.link_error(*bench.statics(), f"-ltenure_{first}", f"-ltenure_{second}")
    assert re.search(DUPLICATE, error), error


def test_two_pools_do_not_link(bench: Workbench) -> None:
    error = bench.link_error(*bench.statics(), bench.pool(50), bench.pool(51), "-ltenure_atexit")
    assert re.search(DUPLICATE + "tenure_atexit_pool", error), error


@pytest.mark.parametrize("component", ["atexit", "atexit_discard"])
def test_vendor_definition_is_a_link_error(bench: Workbench, component: str) -> None:
    vendor = bench.object("stub.cpp", "-DONLY_AEABI")
    error = bench.link_error(vendor, *bench.statics(), f"-ltenure_{component}")
    assert re.search(DUPLICATE + "__aeabi_atexit", error), error


def test_vendor_definition_cured_by_renaming(bench: Workbench) -> None:
    vendor = bench.object("stub.cpp", "-DONLY_AEABI", "-D__aeabi_atexit=vendor_aeabi_atexit")
    assert bench.run(vendor, *bench.statics(), "-ltenure_atexit") == ALL_DESTROYED


def test_vendor_definition_cured_by_weakening(bench: Workbench) -> None:
    vendor = bench.path(".o")
    run("arm-none-eabi-objcopy", "--weaken-symbol=__aeabi_atexit",
        bench.object("stub.cpp", "-DONLY_AEABI", "-fno-lto"), vendor)
    assert bench.run(vendor, *bench.statics(), "-ltenure_atexit") == ALL_DESTROYED
