"""Finds every way to the atexit list, and proves which of them run at most once.

Counting calls would not do: optimisers merge, outline and copy them. What no optimiser changes is
why a static registers only once. Either its code runs once, from start-up, or it runs only after
finding the static's guard variable clear. So the bound is the most registrations on any one path
through each start-up function, for each of its runs, plus the most on any one path behind each
guard.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError
from typing import NamedTuple

from . import runtime
from .flow import Flow, Node, Unfollowable
from .paths import before_guard_is_set, longest_path, onward
from .program import Function, Program
from .startup import Repeated, Startup
from .unwind_tables import UnwindTables
from .values import Value, candidates

# Nothing in the source can name these, so no pointer to one is ever called.
INITIALISER_PART = re.compile(r"__cxx_global_var_init|_Z\d+__static_initialization_and_destruction"
                              r"|_GLOBAL__(sub_)?I_|.*\.part\.\d")
# What compilers give to `atexit` under -fno-use-cxa-atexit.
DESTRUCTOR_STUB = re.compile(r"__tcf_|_ZL\d+__tcf_|__dtor_|__cxx_global_array_dtor")


class Static(NamedTuple):
    """One entry that the compiler registers."""

    site: int
    guard: int | None
    object: int | None
    destructor: Function | None


class Call(NamedTuple):
    """A call that the source makes itself, or else a pointer through which it could."""

    site: int
    entry_point: Function
    handler: Function | None = None
    through_pointer: bool = False

    @property
    def for_thread_local(self) -> bool:
        return runtime.THREAD_ATEXIT in self.entry_point.names


class Obstacle(NamedTuple):
    """Why there is no bound: a phrase about the function at this address."""

    site: int
    problem: str


@dataclass
class Registrations:
    statics: list[Static] = field(default_factory=list)
    library_entries: int = 0  # newlib's crt0 registers `__libc_fini_array`.
    calls: set[Call] = field(default_factory=set)
    obstacles: set[Obstacle] = field(default_factory=set)

    def budget(self, given: int | None) -> int:
        """The entries for `calls`."""
        return len(self.calls) if given is None else given

    def bound(self, budget: int | None) -> int | None:
        known = len(self.statics) + self.library_entries
        return None if self.obstacles else known + self.budget(budget)


def find(program: Program, unwind: UnwindTables) -> Registrations:
    return _Search(program, unwind).result


class _Search:
    def __init__(self, program: Program, unwind: UnwindTables) -> None:
        self._program = program
        self._entry_points = runtime.entry_points(program)
        self._dso_handle = program.image.addresses.get("__dso_handle")
        self._unwind = unwind
        self._startup = Startup(program, unwind)
        self._helpers: set[Function] = set()  # They register on behalf of their callers.
        self.result = Registrations()

        flows = self._explore()
        behind_guard: dict[int, list[Static]] = {}
        for root, flow in flows.items():
            self._note_calls(root, flow)
            for guard, statics in self._count(flow):
                if guard is None:
                    self.result.statics += statics * self._runs(root)
                elif len(statics) > len(behind_guard.get(guard, [])) and (
                        root not in self._helpers or self._startup.calls(root)):
                    behind_guard[guard] = statics
        self.result.statics += [static for statics in behind_guard.values() for static in statics]
        self._note_pointers()

    def _explore(self) -> dict[Function, Flow]:
        """Works outward from the entry points, until each registration is behind a guard or in a
        function that only start-up calls."""
        flows: dict[Function, Flow] = {}
        found = self._entry_points
        while found:
            roots, found = sorted(self._users(found), key=lambda root: root.start), set()
            for root in roots:
                try:
                    flows[root] = Flow(self._program, self._unwind, root, self._helpers)
                except Unfollowable as reason:
                    self.result.obstacles.add(Obstacle(root.start, str(reason)))
                    continue
                if (root not in self._helpers and not self._startup.is_the_only_caller_of(root)
                        and None in self._owners(flows[root]).values()):
                    found.add(root)
            self._helpers |= found
        return flows

    def _runs(self, root: Function) -> int:
        if not self._startup.calls(root):
            return 0
        try:
            return self._startup.runs(root)
        except Repeated as repeat:
            self.result.obstacles.add(Obstacle(repeat.site, "may run start-up code many times"))
            return 1

    def _users(self, functions: set[Function]) -> set[Function]:
        users = {user for function in functions for user in self._program.users(function)}
        outlined = {user for user in users if user.outlined}
        direct = users - outlined - self._entry_points
        return direct | self._users(outlined) if outlined else direct

    def _handlers(self, node: Node) -> list[Function]:
        """Only `__aeabi_atexit` takes its handler second."""
        second = any("__aeabi_atexit" in callee.names for callee in node.callees)
        values = candidates(node.state.registers[1 if second else 0])
        return [handler for handler in map(self._program.pointed_at, values) if handler]

    def _is_static(self, node: Node) -> bool:
        """Whether a compiler may have written this call of an entry point."""
        if any(DESTRUCTOR_STUB.match(name) for h in self._handlers(node) for name in h.names):
            return True
        names = {name for callee in node.callees for name in callee.names}
        module = node.state.registers[2]
        return not names.isdisjoint(runtime.ABI_ENTRY_POINTS) and (
            module == self._dso_handle or not isinstance(module, int))

    def _registering(self, flow: Flow) -> list[Node]:
        return [node for node in flow.nodes if not node.callees.isdisjoint(self._entry_points)]

    def _owners(self, flow: Flow) -> dict[Node, int | None]:
        """The innermost guard of each compiler-made registration, or None."""
        nodes = [node for node in self._registering(flow) if self._is_static(node)]
        # An optimiser may copy what comes after an initialiser into its end. Such a copy belongs
        # with the original, which has the same arguments and fewer guards.
        alike: defaultdict[tuple[Value, ...], list[Node]] = defaultdict(list)
        for node in nodes:
            alike[self._arguments(node)].append(node)
        owners = {}
        for node in nodes:
            guards = min((other.guards for other in alike[self._arguments(node)]
                          if set(other.guards) <= set(node.guards)), key=len)
            owners[node] = guards[-1] if guards else None
        return owners

    def _arguments(self, node: Node) -> tuple[Value, ...]:
        abi = any(not runtime.ABI_ENTRY_POINTS.isdisjoint(c.names) for c in node.callees)
        return tuple(node.state.registers[:2 if abi else 1])

    def _count(self, flow: Flow) -> Iterator[tuple[int | None, list[Static]]]:
        groups: defaultdict[int | None, list[Node]] = defaultdict(list)
        for node, guard in self._owners(flow).items():
            groups[guard].append(node)
        for guard, nodes in groups.items():
            if guard:
                self._note_retries(flow, nodes, guard)
            try:
                nodes = longest_path(nodes, guard)
            except CycleError:
                self.result.obstacles |= {
                    Obstacle(self._site(node), "registers a destructor in a loop")
                    for node in nodes if node in onward([node], guard)}
            yield guard, [self._static(node, guard) for node in nodes]

    def _note_retries(self, flow: Flow, nodes: list[Node], guard: int) -> None:
        """An initialiser that is abandoned leaves its guard clear, and its entries in the list."""
        for node in before_guard_is_set(flow, nodes, guard):
            exits = runtime.abrupt_exits(self._program, self._unwind.can_unwind(node.address))
            if exits and any(callee is None or (not runtime.never_throws(callee)
                                                and self._program.may_call(callee, exits))
                             for callee in node.leaves_for):
                self.result.obstacles.add(Obstacle(
                    self._site(node), "may throw between a registration and the end of its "
                                      "initialiser, which would then run again"))

    def _static(self, node: Node, guard: int | None) -> Static:
        handlers = self._handlers(node)
        objects = [argument for argument in self._arguments(node) if isinstance(argument, int)
                   and argument and not self._program.pointed_at(argument)]
        return Static(self._site(node), guard, objects[0] if objects else None,
                      handlers[0] if len(handlers) == 1 else None)

    def _site(self, node: Node) -> int:
        """The address of the call as the source has it, outside any outlined code."""
        for address in reversed((*node.callers, node.address)):
            function = self._program.containing(address)
            if function and not function.outlined:
                return address
        return node.address

    def _note_calls(self, root: Function, flow: Flow) -> None:
        for node in self._registering(flow):
            if self._is_static(node):
                continue
            if not {"_start", "_mainCRTStartup"}.isdisjoint(root.names) and (
                    node.state.registers[0] in (0, self._fini_array_runner())):
                self.result.library_entries = 1
            else:
                handlers: list[Function | None] = [*self._handlers(node)]
                self.result.calls |= {Call(self._site(node), entry_point, handler)
                                      for entry_point in node.callees & self._entry_points
                                      for handler in handlers or [None]}

        visited = {node.address for node in flow.nodes}
        mentions = dict(self._mentions(root))
        self.result.obstacles |= {
            Obstacle(address, "may register in code that the audit found no way to")
            for address in mentions.keys() - visited}
        for function in self._program.held_by(root) & (self._entry_points | self._helpers):
            if self._escapes(function, flow):
                loads = (address for address, mentioned in mentions.items()
                         if mentioned is function and root.instructions[address].target is None)
                self._note_pointer(next(loads, root.start), function)

    def _escapes(self, function: Function, flow: Flow) -> bool:
        """Whether its address was loaded for more than a long call."""
        address = function.start + 1
        if function not in flow.called_indirectly or address in flow.machine.stored:
            return True
        if function in self._helpers:
            return address in flow.handed_over | flow.machine.obscured
        # Between its own long calls, a compiler leaves the address on the stack and in r1 to r3.
        return address in flow.first_arguments

    def _fini_array_runner(self) -> int | None:
        runner = self._program.named("__libc_fini_array")
        return runner.start + 1 if runner else None

    def _mentions(self, root: Function) -> Iterator[tuple[int, Function]]:
        """Each instruction that calls an entry point or a helper, or loads the address of one."""
        held = self._program.held_by(root)
        for address, instruction in root.instructions.items():
            function = None
            if instruction.target is not None and instruction.target != root.start:
                function = self._program.functions.get(instruction.target)
            elif instruction.literal is not None:
                function = self._program.pointed_at(self._program.image.word(instruction.literal))
            elif instruction.name == "movw":
                function = next((f for f in held
                                 if instruction.operands[1] == f"#{f.start + 1 & 0xFFFF}"), None)
            function = function and self._program.behind_veneer(function)
            if function and (function in self._entry_points or function in self._helpers):
                yield address, function

    def _note_pointers(self) -> None:
        for function in self._entry_points | self._helpers:
            for address in self._program.pointers_to(function):
                if address not in self._program.startup_slots:
                    self._note_pointer(address, function)
        for helper in self._helpers:
            if not self._program.users(helper) and not self._startup.calls(helper):
                self._note_unguarded(helper)

    def _note_pointer(self, address: int, function: Function) -> None:
        section = self._program.image.section_at(address)
        if section and section.name == ".got":
            self.result.obstacles.add(Obstacle(
                function.start, "is called through the global offset table"))
        elif function in self._entry_points:
            self.result.calls.add(Call(address, function, through_pointer=True))
        elif not INITIALISER_PART.match(function.name):
            self._note_unguarded(function)

    def _note_unguarded(self, helper: Function) -> None:
        self.result.obstacles.add(Obstacle(
            helper.start, "registers a destructor with no guard, and may be called many times"))
