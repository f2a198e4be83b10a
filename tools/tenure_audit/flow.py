"""Follows every path through a function, noting its calls and the guards that each lies behind."""

import heapq
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cache
from itertools import count

from .jump_tables import switch_targets
from .machine import COMPARISONS, RETURN_ADDRESS, Machine, State
from .program import Function, Program
from .thumb import LR, PC, REGISTERS, Instruction
from .unwind_tables import UnwindTables
from .values import UNKNOWN, Split, Value, candidates, certain, compute

# Only hand-written registrations, reached along very many call chains, come near this.
MAX_NODES = 500_000

ARGUMENTS = range(4)  # Their registers.


class Unfollowable(Exception):
    """The text says why, as a phrase about the function."""


@dataclass(eq=False)
class Node:
    """An instruction, reached through certain calls and behind certain guards."""

    address: int
    callers: tuple[int, ...]  # The calls that were followed to get here, outermost first.
    guards: tuple[int, ...]  # Each was found clear on every path here, outermost first.
    state: State
    fork: int  # Where the first path here last went on from a branch that has a choice.
    # With the guard, if any, that was found clear on the way to each.
    successors: dict["Node", int | None] = field(default_factory=dict)
    callees: set[Function] = field(default_factory=set)
    leaves_for: set[Function | None] = field(default_factory=set)  # Not followed; None if unknown.


class Flow:
    """The graph of one function, with `followed` and all outlined code expanded where called.

    The paths that initialise a static are kept apart from those that skip it, and from each other,
    until they rejoin the skipping path. So when a compiler merges the tails of several
    initialisers, each still reaches the shared call with its own guard and its own arguments.
    It may merge the tests of their guards too, so paths that hold different guards also stay apart,
    as far as the next fork.
    """

    def __init__(self, program: Program, unwind: UnwindTables, root: Function,
                 followed: Set[Function] = frozenset()) -> None:
        self._program = program
        self._unwind = unwind
        self._followed = followed
        self._acquire = program.named("__cxa_guard_acquire")
        self._labels = cache(self._find_labels)
        self._pads = cache(lambda function: list(unwind.landing_pads(function.start)))
        self._at: dict[tuple[tuple[int, ...], int], list[Node]] = {}
        self._queue: list[tuple[bool, int, tuple[int, ...], int, Node]] = []
        self._queued: set[Node] = set()
        self._tickets = count()
        self.machine = Machine(program)
        self.nodes: list[Node] = []
        self.first_arguments: set[int] = set()  # Constants that any call was given in r0.
        self.handed_over: set[int] = set()  # Constants in any argument's register, or the result's.
        self.called_indirectly: set[Function] = set()
        self.acquired: set[int] = set()  # Guards.

        self._reach((), root.start, (), State.on_entry(), root.start)
        while self._queue:
            node = heapq.heappop(self._queue)[-1]
            self._queued.remove(node)
            self._visit(node)
        self._add_abrupt_returns()

    def sets_guard(self, node: Node, guard: int) -> bool:
        return (node.address, guard) in self.machine.guard_stores or (
            node.state.registers[0] == guard
            and any("__cxa_guard_release" in callee.names for callee in node.callees))

    def _add_abrupt_returns(self) -> None:
        """A call may end at any `setjmp`, or in the landing pad of any followed call around it."""
        calls = [node for node in self.nodes if node.leaves_for]
        again = [node for node in calls if self._program.named("longjmp")
                 and any("setjmp" in callee.names for callee in node.callees)]
        for node in calls:
            ends = list(again)
            for depth, site in enumerate(node.callers):
                for pad in self._pads(self._program.containing(site)):
                    if site in pad.calls:
                        ends += self._at.get((node.callers[:depth], pad.address), [])
            node.successors.update(dict.fromkeys(ends))

    def _reach(self, callers: tuple[int, ...], address: int, guards: tuple[int, ...],
               state: State, fork: int) -> Node:
        here = self._at.setdefault((callers, address), [])
        rejoined = [node for node in here if set(node.guards) <= set(guards)]
        node = next((node for node in rejoined if node.fork == fork
                     or not self.machine.hold_different_guards(node.state, state)), None)
        if node is None:
            node = Node(address, callers, rejoined[0].guards if rejoined else guards, state, fork)
            here.append(node)
            self.nodes.append(node)
            if len(self.nodes) > MAX_NODES:
                raise Unfollowable("has too many paths to a registration")
            self._enqueue(node, again=False)
        elif (joined := self.machine.join(node.state, state)) != node.state:
            node.state = joined
            self._enqueue(node, again=True)
        return node

    def _enqueue(self, node: Node, again: bool) -> None:
        # Fewest guards first, so that the skipping path is there to be rejoined.
        if node not in self._queued:
            self._queued.add(node)
            heapq.heappush(self._queue, (again, len(node.guards), (*node.callers, node.address),
                                         next(self._tickets), node))

    def _visit(self, node: Node) -> None:
        function = self._program.containing(node.address)
        if function is None or node.address not in function.instructions:
            raise Unfollowable(f"runs into {node.address:#x}, which is not an instruction")
        instruction = function.instructions[node.address]

        if instruction.name == "it" and self._choose_guard(node, function):
            return
        if not _transfers_control(instruction):
            state = self.machine.step(node.state, instruction)
            for address in _next(function, node.address):
                successor = self._reach(node.callers, address, node.guards, state, node.fork)
                node.successors[successor] = None
            return

        for taken, guards, state, opened in _outcomes(node, _is_taken(node.state, instruction)):
            destinations = list(self._transfer(node, function, instruction, state)) if taken else [
                (node.callers, address, state) for address in _next(function, node.address)]
            forks = bool(instruction.condition or instruction.name.startswith("cb")
                         or destinations[1:])
            for callers, address, after in destinations:
                successor = self._reach(callers, address, guards, after,
                                        address if forks else node.fork)
                # An edge that can be taken with the guard set does not open it.
                both = node.successors.get(successor, opened) != opened
                node.successors[successor] = None if both else opened

    def _choose_guard(self, node: Node, function: Function) -> bool:
        """Takes an IT block as a fork, if its two halves pick different guards."""
        block: list[Instruction] = []
        address = function.following.get(node.address)
        while address is not None and _is_conditional_data(function.instructions[address]):
            block.append(function.instructions[address])
            address = function.following.get(address)
        states = [node.state, node.state]
        for instruction in block:
            half = instruction.condition == block[0].condition
            states[half] = self.machine.execute(states[half], instruction)
        if address is None or not self.machine.hold_different_guards(*states):
            return False
        for fork, state in enumerate(states, node.address):
            successor = self._reach(node.callers, address, node.guards, state, fork)
            node.successors[successor] = None
        return True

    def _transfer(self, node: Node, function: Function, instruction: Instruction,
                  state: State) -> Iterator[tuple[tuple[int, ...], int, State]]:
        """Gives the callers, address and state at each place where a taken branch goes on."""
        cases = switch_targets(self._program, function, instruction)
        for address in cases:
            yield node.callers, address, state
        if cases and instruction.name != "bx":
            return

        destination: Value
        if instruction.target is not None:
            destination = instruction.target + 1
            if instruction.target not in self._program.functions or (
                    instruction.target == function.start and instruction.name != "bl"):
                if self._program.containing(instruction.target):
                    yield node.callers, instruction.target, state
                    return
        elif instruction.name.startswith(("bx", "blx")):
            register = REGISTERS[instruction.operands[0]]
            destination = state.registers[register]
            if register in ARGUMENTS:  # So that it is not taken for one.
                state = state.copy()
                state.registers[register] = UNKNOWN
        else:
            state = self.machine.execute(state, instruction)
            destination = state.registers[PC]

        is_call = instruction.name.startswith("bl")
        if not is_call and (destination == RETURN_ADDRESS or instruction.name == "pop"):
            yield from self._return(node.callers, state)
            return

        callees: list[Function | None] = [
            self._program.behind_veneer(callee)
            for callee in map(self._program.pointed_at, candidates(destination)) if callee]
        if instruction.target is None:
            self.called_indirectly.update(filter(None, callees))
        if not callees or not isinstance(destination, int):
            callees.append(None)
        for callee in callees:
            yield from self._call(node, function, callee, is_call, state)

    def _call(self, node: Node, function: Function, callee: Function | None, links: bool,
              state: State) -> Iterator[tuple[tuple[int, ...], int, State]]:
        after = self.machine.after_call(state)
        for pad in self._pads(function):
            if node.address in pad.calls:
                yield node.callers, pad.address, after
        if callee:
            node.callees.add(callee)

        if callee and (callee.outlined or callee in self._followed):
            if links and node.address in node.callers:
                raise Unfollowable("reaches a registration through recursion")
            callers = (*node.callers, node.address) if links else node.callers
            yield callers, callee.start, _entering(callee, state, links)
            return

        node.leaves_for.add(callee)
        self.handed_over.update(*(candidates(state.registers[register]) for register in ARGUMENTS))
        argument = state.registers[0]
        if isinstance(argument, int):
            self.first_arguments.add(argument)
            if callee and callee is self._acquire:
                self.acquired.add(argument)
                after.registers[0] = Split(argument, 1, 0)
        if not links:
            yield from self._return(node.callers, after)
            return
        for address in _next(function, node.address):
            # What follows a call that never returns is some other path's code.
            if not callee or self._program.returns(callee) or not self._is_label(function, address):
                yield node.callers, address, after

    def _is_label(self, function: Function, address: int) -> bool:
        """Whether a branch leads here, or to the end of the padding that starts here."""
        return address in self._labels(function) or (
            function.instructions[address].name == "nop"
            and any(self._is_label(function, after) for after in _next(function, address)))

    def _return(self, callers: tuple[int, ...],
                state: State) -> Iterator[tuple[tuple[int, ...], int, State]]:
        caller = self._program.containing(callers[-1]) if callers else None
        if caller:
            for address in _next(caller, callers[-1]):
                yield callers[:-1], address, state
        else:
            self.handed_over.update(*map(candidates, state.registers[:2]))

    def _find_labels(self, function: Function) -> set[int]:
        return function.branches.union(
            (pad.address for pad in self._pads(function)),
            *(switch_targets(self._program, function, i) for i in function.instructions.values()))


def _next(function: Function, address: int) -> list[int]:
    """The instruction that this one falls into, unless data or the function's end comes first."""
    following = function.following.get(address)
    return [following] if following is not None and following - address <= 4 else []


def _transfers_control(instruction: Instruction) -> bool:
    operands = instruction.operands
    return (instruction.target is not None
            or instruction.name.startswith(("bx", "blx", "tbb", "tbh"))
            or (bool(operands) and (operands[0] == "pc" or operands[-1].endswith("pc}"))))


def _is_conditional_data(instruction: Instruction) -> bool:
    """Whether it has a condition, and changes neither the flags nor the path."""
    return bool(instruction.condition) and not (
        _transfers_control(instruction) or instruction.name.endswith("s")
        or instruction.name in (*COMPARISONS, "msr"))


def _is_taken(state: State, branch: Instruction) -> Value:
    if branch.name in ("cbz", "cbnz"):
        return compute(lambda value: (value == 0) == (branch.name == "cbz"),
                       state.registers[REGISTERS[branch.operands[0]]])
    if branch.condition:
        return state.holds(branch.condition)
    return certain(1) if branch.target is None or branch.name in ("b", "bl") else UNKNOWN


def _outcomes(node: Node,
              taken: Value) -> Iterator[tuple[bool, tuple[int, ...], State, int | None]]:
    """For each way on: whether it branches, its guards and state, and any guard found clear."""
    if not isinstance(taken, Split) or None in taken:
        yield True, node.guards, node.state, None
        yield False, node.guards, node.state, None
    elif taken.if_clear == taken.if_set:
        yield bool(taken.if_set), node.guards, node.state, None
    else:
        others = tuple(guard for guard in node.guards if guard != taken.guard)
        yield bool(taken.if_set), others, node.state, None
        yield (bool(taken.if_clear), (*others, taken.guard),
               node.state.assuming_clear(taken.guard), taken.guard)


def _entering(callee: Function, before: State, links: bool) -> State:
    state = before.copy()
    if links:
        state.registers[LR] = RETURN_ADDRESS
    # Unoptimised GCC has one function for a file's statics, and tells it which priority to run,
    # and whether to construct or destroy.
    if "__static_initialization_and_destruction_" in callee.name:
        state.registers[:2] = [certain(argument) if isinstance(argument, int) else argument
                               for argument in state.registers[:2]]
    return state
