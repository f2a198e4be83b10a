"""Whether the C library's heap is linked, and what pulled it in."""

import heapq
import re
from collections.abc import Iterable, Iterator
from itertools import count

from .image import Symbol
from .program import Function, Program
from .unwind_tables import UnwindTables

ALLOCATORS = {"malloc", "calloc", "realloc", "memalign", "free", "sbrk",
              "_malloc_r", "_calloc_r", "_realloc_r", "_memalign_r", "_free_r", "_sbrk_r"}
# libstdc++'s own initialisers are named after the first thing in their file.
LIBRARY_INITIALISER = re.compile(r"_GLOBAL__sub_I_(_ZN9__gnu_cxx|_ZN?K?St|__cxa_)")

# A number can equal an address by chance, so a chain of calls is preferred to a shorter one that
# goes through data.
CALL, ADDRESS = 1, 3

Link = Function | Symbol


def allocators(program: Program) -> set[Function]:
    found = {f for f in program.functions.values() if not ALLOCATORS.isdisjoint(f.names)}
    # Boards define `_sbrk` whether or not anything calls it.
    sbrk = program.named("_sbrk")
    return found | {sbrk} if sbrk and program.users(sbrk) else found


def chain(program: Program, unwind: UnwindTables, targets: set[Function]) -> list[Link]:
    """The shortest chain of references to a target, from the likeliest place that has one."""
    for roots in _roots(program):
        found = _search(program, unwind, roots, targets)
        if found:
            return found
    return [min(targets, key=lambda target: target.start)]


def _roots(program: Program) -> Iterator[Iterable[Link]]:
    image = program.image
    initialisers = [program.functions[start] for start in program.startup_slots.values()]
    main = program.named("main")
    yield [f for f in (main, *initialisers) if f and not LIBRARY_INITIALISER.match(f.name)]

    # The vector table is whatever points to the entry point.
    entry = program.functions.get(image.entry)
    if entry:
        yield [entry, *filter(None, map(image.object_at, program.pointers_to(entry)))]
    yield initialisers

    # Without --gc-sections, code that nothing uses is linked too, and so is what it calls.
    used = {other for f in program.functions.values()
            for other in program.called_by(f) | program.held_by(f)}
    yield [f for f in program.functions.values()
           if f not in used and ALLOCATORS.isdisjoint(f.names)]


def _search(program: Program, unwind: UnwindTables, roots: Iterable[Link],
            targets: set[Function]) -> list[Link]:
    tickets = count()
    queue: list[tuple[int, int, list[Link]]] = [(0, next(tickets), [root]) for root in roots]
    done = set()
    while queue:
        cost, _, path = heapq.heappop(queue)
        if path[-1] in targets:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for step, link in _references(program, unwind, path[-1]):
                heapq.heappush(queue, (cost + step, next(tickets), [*path, link]))
    return []


def _references(program: Program, unwind: UnwindTables, link: Link) -> Iterator[tuple[int, Link]]:
    if isinstance(link, Function):
        for callee in sorted(program.called_by(link), key=lambda function: function.start):
            yield CALL, program.behind_veneer(callee)
        values = program.constants(link) | {(unwind.personality(link.start) or 0) + 1}
    else:
        values = {word for _, word in program.image.words(link.address, link.address + link.size)}
    # Zero is null, although the vector table may be there.
    for value in sorted(values):
        other: Link | None = program.pointed_at(value) or program.image.object_at(value)
        if other and value > 0xFF:
            yield ADDRESS, other
