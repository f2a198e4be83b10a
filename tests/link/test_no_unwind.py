"""With tenure::no_unwind, C++ that allocates links neither the unwinder nor the demangler."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

from firmware import run, symbols
from images import flash_and_ram
from workbench import HEAP, UNWINDER, Workbench

DEMANGLER = {"__cxa_demangle", "_ZN9__gnu_cxx27__verbose_terminate_handlerEv"}
# What only the stock unwinder's own parts call, and what tenure::no_heap forbids.
PRIVATE = re.compile(r"__gnu_|___Unwind_|_*restore_core_regs|_ZN9__gnu_cxx9__freeres"
                     r"|__cxa_end_catch")


@pytest.mark.parametrize("exceptions", ["-fno-exceptions", "-fexceptions"])
@pytest.mark.parametrize("library_first", [False, True])
def test_containers_link_no_unwinder(bench: Workbench, exceptions: str,
                                     library_first: bool) -> None:
    inputs = [bench.object("containers.cpp", exceptions), "-ltenure_no_unwind"]
    image = bench.link(*(reversed(inputs) if library_first else inputs))
    assert not (UNWINDER | DEMANGLER) & symbols(image)
    assert HEAP & symbols(image)
    bench.toolchain.boot(image)


def test_without_it_the_same_code_links_the_unwinder(bench: Workbench) -> None:
    program = bench.object("containers.cpp", "-fexceptions")
    stock, ours = bench.link(program), bench.link(program, "-ltenure_no_unwind")
    print(f"flash: stock {flash_and_ram(stock)[0]}, no_unwind {flash_and_ram(ours)[0]}")
    assert UNWINDER & symbols(stock)


@pytest.mark.parametrize("first, second", [("no_heap", "no_unwind"), ("no_unwind", "no_heap")])
def test_beside_no_heap_new_stays_forbidden(bench: Workbench, first: str, second: str) -> None:
    both = [f"-ltenure_{first}", f"-ltenure_{second}"]
    bench.run(bench.object("allocation.cpp", "-DALLOCATION=storage"), *both)
    error = bench.link_error(bench.object("allocation.cpp", "-DALLOCATION=new int"), *both)
    assert re.search("operator.new.is.forbidden|std::nothrow", error), error


def stock_members(bench: Workbench) -> list[set[str]]:
    """The strong symbols of each object file in the C++ library and the compiler's."""
    trace = run(*bench.command(bench.path(".elf"),
                               [bench.object("containers.cpp", "-fexceptions"), "-Wl,--trace"]))
    members = defaultdict(set)
    for archive in set(re.findall(r"/\S*/lib(?:stdc\+\+\w*|gcc)\.a", trace)):
        listing = run("arm-none-eabi-nm", "--print-file-name", "--defined-only", Path(archive))
        for member, name in re.findall(r"^(.*):\w+ [TDBR] (\S+)$", listing, re.M):
            members[member].add(name)
    return list(members.values())


def test_each_stock_object_is_replaced_whole(bench: Workbench) -> None:
    """Otherwise a use of its other functions is a duplicate symbol."""
    listing = run("arm-none-eabi-nm", "--defined-only",
                  bench.libraries / "tenure/libtenure_no_unwind_library.a")
    strong = set(re.findall(r" T (\S+)", listing))
    siblings = {name for member in stock_members(bench) if member & strong for name in member
                if not PRIVATE.match(name)}
    assert {"_ZSt13set_terminatePFvvE", "_ZSt19uncaught_exceptionsv",
            "_Unwind_Backtrace"} <= siblings
    image = bench.link(bench.object("allocation.cpp", "-DALLOCATION=storage"),
                       *(f"-Wl,-u,{name}" for name in siblings), "-ltenure_no_unwind")
    assert not (UNWINDER - siblings | DEMANGLER) & symbols(image)
