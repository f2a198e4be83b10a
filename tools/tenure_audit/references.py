"""What each function and object refers to, and so keeps in the image."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set

from .image import Symbol
from .program import Function, Program
from .unwind_tables import UnwindTables

Link = Function | Symbol

# GCC's start files. What they load marks the start of a table that is usually empty.
START_FILES = {"frame_dummy", "__do_global_dtors_aux", "register_tm_clones", "deregister_tm_clones"}
# What tells the two bounds of a range apart, as in `__init_array_end` and `_sdata`.
EDGE = re.compile(r"_(start|begin|end)(?=_*$)|(?<=^_)[se]")

# A number can equal an address by chance, so a call is the better evidence.
CALL, ADDRESS = 1, 3


class References:
    def __init__(self, program: Program, unwind: UnwindTables) -> None:
        self.program = program
        self._unwind = unwind
        bounds = defaultdict(set)
        for symbol in program.image.symbols:
            if symbol.size == 0 and symbol.kind == "NOTYPE":
                bounds[EDGE.sub("", symbol.name)].add(symbol.address)
        self._ranges = [pair for pair in bounds.values() if len(pair) == 2]

    def of(self, link: Link) -> Iterator[tuple[int, Link]]:
        """Each with CALL or ADDRESS."""
        program = self.program
        if isinstance(link, Function):
            for callee in sorted(program.called_by(link), key=lambda function: function.start):
                yield CALL, program.behind_veneer(callee)
            if following := program.runs_into(link):
                yield CALL, following
            values = self._loaded_by(link)
        else:
            words = program.image.words(link.address, link.address + link.size)
            values = {word for _, word in words}
        # Zero is null, although the vector table may be there.
        for value in sorted(values):
            other: Link | None = program.pointed_at(value) or program.image.object_at(value)
            if other and value > 0xFF:
                yield ADDRESS, other

    def _loaded_by(self, function: Function) -> set[int]:
        """Without the linker's marks, which share their addresses with whatever follows them."""
        if not START_FILES.isdisjoint(function.names):
            return set()
        values = self.program.constants(function)
        values = values.difference(*(pair for pair in self._ranges if pair <= values))
        return values | {(self._unwind.personality(function.start) or 0) + 1}

    def reach(self, roots: Iterable[Link], stop: Set[Link] = frozenset(),
              more: Callable[[Link], Iterable[Link]] = lambda _: ()) -> set[Link]:
        """The roots and all that they lead to, but not into `stop`. `more` adds references."""
        found: set[Link] = set()
        pending = list(roots)
        while pending:
            link = pending.pop()
            if link not in found and link not in stop:
                found.add(link)
                pending += [*(other for _, other in self.of(link)), *more(link)]
        return found
