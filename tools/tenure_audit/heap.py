"""Whether the C library's heap is linked, and what pulled it in."""

import heapq
import re
from collections.abc import Iterable, Iterator, Set
from itertools import count

from .program import Function, Program
from .references import Link, References

ALLOCATORS = {"malloc", "calloc", "realloc", "memalign", "free", "sbrk",
              "_malloc_r", "_calloc_r", "_realloc_r", "_memalign_r", "_free_r", "_sbrk_r"}
# libstdc++'s own initialisers are named after the first thing in their file.
LIBRARY_INITIALISER = re.compile(r"_GLOBAL__sub_I_(_ZN9__gnu_cxx|_ZN?K?St|__cxa_)")


def allocators(program: Program) -> set[Function]:
    found = {f for f in program.functions.values() if not ALLOCATORS.isdisjoint(f.names)}
    # Boards define `_sbrk` whether or not anything calls it.
    sbrk = program.named("_sbrk")
    return found | {sbrk} if sbrk and program.users(sbrk) else found


def chain(references: References, targets: Set[Function],
          allowed: Set[Function] = frozenset()) -> list[Link]:
    """The shortest chain of references to a target, from the likeliest place that has one.

    It passes no allowed function, and is empty if only those lead to the heap.
    """
    program = references.program
    behind_allowed = references.reach(allowed)
    for roots in _roots(program, behind_allowed):
        found = _search(references, roots, targets, allowed)
        if found:
            return found
    if not targets.isdisjoint(behind_allowed):
        return []

    # Code that nothing uses is linked with the rest of its section, and so is what it calls.
    used = {other for f in program.functions.values()
            for other in program.called_by(f) | program.held_by(f)}
    unused = [f for f in program.functions.values()
              if f not in used and ALLOCATORS.isdisjoint(f.names)]
    return _search(references, unused, targets, allowed) or [min(targets, key=lambda f: f.start)]


def _roots(program: Program, behind_allowed: Set[Link]) -> Iterator[Iterable[Link]]:
    image = program.image
    initialisers = [program.functions[start] for start in program.startup_slots.values()]
    main = program.named("main")
    yield [f for f in (main, *initialisers) if f and not LIBRARY_INITIALISER.match(f.name)]

    # The vector table is whatever points to the entry point.
    entry = program.functions.get(image.entry)
    if entry:
        yield [entry, *filter(None, map(image.object_at, program.pointers_to(entry)))]
    yield initialisers

    # Tables that only the linker script knows, such as a vector table without a symbol.
    tables = [(image.object_at(address), function) for function in program.functions.values()
              for address in program.pointers_to(function)]
    yield [function for table, function in tables if table is None]
    yield [table for table, _ in tables if table and table not in behind_allowed]


def _search(references: References, roots: Iterable[Link], targets: Set[Function],
            allowed: Set[Function]) -> list[Link]:
    tickets = count()
    queue: list[tuple[int, int, list[Link]]] = [(0, next(tickets), [root]) for root in roots]
    done: set[Link] = set(allowed)
    while queue:
        cost, _, path = heapq.heappop(queue)
        if path[-1] not in done:
            if path[-1] in targets:
                return path
            done.add(path[-1])
            for step, link in references.of(path[-1]):
                heapq.heappush(queue, (cost + step, next(tickets), [*path, link]))
    return []
