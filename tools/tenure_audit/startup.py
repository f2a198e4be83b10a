"""Which functions start-up calls, and how often."""

import re
from collections import Counter
from collections.abc import Set
from functools import cache
from graphlib import CycleError

from .flow import Flow, Unfollowable
from .paths import longest_path
from .program import Function, Program
from .unwind_tables import UnwindTables

INITIALISER = re.compile(r"_GLOBAL__(sub_)?I_|_sub_I_")


class Repeated(Exception):
    """Start-up itself may run any number of times, through the call at this address."""

    def __init__(self, site: int) -> None:
        super().__init__(site)
        self.site = site


class Startup:
    def __init__(self, program: Program, unwind: UnwindTables) -> None:
        self._program = program
        self._unwind = unwind
        self._entry = program.functions.get(program.image.entry)
        self._main = program.named("main")
        self._walks = cache(self._count_walks)

        # A linker may have folded several functions, so one can have several slots.
        self._slots = Counter(program.functions[start] for start in program.startup_slots.values())
        for function in program.functions.values():
            # A linker script may keep the table under a name of its own.
            if function not in self._slots and any(map(INITIALISER.match, function.names)):
                if not program.users(function):
                    self._slots[function] = max(1, len(program.pointers_to(function)))

    def calls(self, function: Function) -> bool:
        return function in self._slots or function in (self._entry, self._main)

    def is_the_only_caller_of(self, function: Function) -> bool:
        """False for a `[[gnu::constructor]]`, which the source can name."""
        return self.calls(function) and (
            function not in self._slots or all(map(INITIALISER.match, function.names)))

    def runs(self, function: Function) -> int:
        """How often it calls one of those. Raises Repeated."""
        if function in self._slots:
            return self._slots[function] * self._walks()
        return max(1, self._times_called(function))

    def _count_walks(self) -> int:
        """A program may run the constructors itself, although its start files have."""
        return max(1, sum(map(self._times_called, self._program.walkers("init_array"))))

    def _times_called(self, function: Function, callees: Set[Function] = frozenset()) -> int:
        """Zero for dead code. What only a pointer leads to is taken to run once, as a reset handler
        and the first task of an RTOS do."""
        if function is self._entry or function.is_label:
            return 1
        if function in callees:
            raise Repeated(function.start)
        total = 0
        held = bool(self._program.pointers_to(function))
        for user in self._program.users(function):
            runs = self._times_called(user, callees | {function})
            calls = self._most_calls(user, function) if runs else 0
            total += runs * calls
            held |= runs > calls == 0
        return total or held

    def _most_calls(self, caller: Function, callee: Function) -> int:
        try:
            flow = Flow(self._program, self._unwind, caller)
            return len(longest_path([node for node in flow.nodes if callee in node.callees]))
        except Unfollowable:
            return 1
        except CycleError as cycle:
            raise Repeated(cycle.args[1][0].address) from cycle
