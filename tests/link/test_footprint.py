"""An image holds only the parts that it uses."""

import re

from firmware import symbols
from images import flash_and_ram
from workbench import HEAP, STOCK_TABLE, Workbench


def test_no_stock_table_heap_or_descriptions(bench: Workbench) -> None:
    image = bench.link(*bench.statics(), "-ltenure_atexit")
    assert not (STOCK_TABLE | HEAP | {"_global_atexit0", "on_exits"}) & symbols(image)
    assert not [name for name in symbols(image) if "Describe" in name]


def test_no_code_for_thread_locals(bench: Workbench) -> None:
    names = symbols(bench.link(*bench.statics(), "-ltenure_atexit"))
    assert not [name for name in names if re.search("thread_atexit|ThreadLocal|Task", name)]


def test_c_program_links_with_the_c_driver(bench: Workbench) -> None:
    image = bench.path(".elf")
    program = bench.object("handlers.c", "-x", "c", "-std=c11")
    bench.toolchain.link_c(image, [program, "-L", bench.libraries, "-ltenure_atexit"])
    assert not HEAP & symbols(image)
    bench.toolchain.boot(image, status=40)


def test_an_entry_is_three_pointers(bench: Workbench) -> None:
    small, large = (flash_and_ram(bench.link(*bench.statics(), bench.pool(capacity),
                                             "-ltenure_atexit"))[1] for capacity in (50, 150))
    assert large - small == 100 * 12


def test_discard_is_no_larger_than_a_stub(bench: Workbench) -> None:
    stub = flash_and_ram(bench.link(*bench.statics("-fno-lto"), bench.object("stub.cpp")))
    discard = flash_and_ram(bench.link(*bench.statics("-fno-lto"), "-ltenure_atexit_discard"))
    assert discard[0] <= stub[0] and discard[1] <= stub[1]


def test_no_destructor_needs_nothing_of_the_pool(bench: Workbench) -> None:
    image = bench.link(bench.object("no_destructor.cpp"), "-ltenure_atexit", startup="vendor")
    assert bench.toolchain.boot(image) == "open 115200\nhello\nclose\n"
    assert not {"__aeabi_atexit", "__cxa_atexit", "tenure_atexit_pool"} & symbols(image)
