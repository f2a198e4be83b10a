"""What handles and written destructors cost, beside `shared_ptr`: in instructions and in flash."""

from itertools import product

from images import Build, symbols
from runner import (HEAPS, LEVELS, SHARED, TENURE, Allocator, Row, Table, built, flash_and_ram, run,
                    table)
from speed import FLASH

SITES = 8  # `kSites` of sizes/uses.cpp.
ARGUMENT, COPY, MOVE = "`F(a)`, by value", "`a = b`", "`a = std::move(b)`"

# Each kind's name in sizes/uses.cpp, and the kind that it is measured from.
USES = {ARGUMENT: ("UseArgument", "UseNothing"),
        COPY: ("UseCopy", "UseNothing"),
        MOVE: ("UseMove", "UseNothing"),
        "`a->next = b->next`": ("UseFields", "UseNothing"),
        "`a->Method()`": ("UseCall", "UseNothing"),
        "`a = Make<T>()`": ("UseMake", "UseNothing"),
        "Each further type": ("UseType", "UseSameType")}

SHAPES = {"An object by itself": "singles", "A node of a tree": "owners"}


def uses() -> Table:
    def row(key: tuple[str, Allocator]) -> Row:
        program = "size_uses_shared" if key[1] == SHARED else "size_uses"
        found = symbols(built(Build(key[0]), program))

        def size(kind: str) -> int:
            return sum({symbol.address: symbol.size for symbol in found
                        if kind in symbol.name}.values())

        return {name: round((size(kind) - size(base)) / SITES, 1)
                for name, (kind, base) in USES.items()}

    return table(row, product(LEVELS, [TENURE, SHARED]), lambda key: key[1].at(key[0]))


def destructors() -> Table:
    """What a written destructor adds to each object, and the first one to the image."""
    build = Build("-Os")

    def row(allocator: Allocator) -> Row:
        figures: Row = {}
        for name, workload in SHAPES.items():
            without, written = (run(build, allocator, variant).cost
                                for variant in (workload, f"{workload}_written"))
            figures[name] = round(written - without, 1) if without and written else None
        plain, loud = (flash_and_ram(build, f"{allocator.size_program}{suffix}")[0]
                       for suffix in ("", "_destructor"))
        return figures | {FLASH: loud - plain}

    return table(row, [*HEAPS, SHARED], lambda allocator: allocator.name)
