"""Finds the local statics that are initialised without a call of the guard functions.

Under -fno-threadsafe-statics, a function sets the guard variable itself. That a guard is never
acquired would show less: its code may have been dropped, or two files may disagree.
"""

from collections.abc import Iterable, Iterator, Set

from .flow import Flow, Unfollowable
from .image import Symbol
from .program import Function, Program
from .unwind_tables import UnwindTables

# Without -fdata-sections, GCC reaches a file's variables at offsets from one address.
OFFSETS = range(-256, 4096)


def unguarded(program: Program, unwind: UnwindTables) -> list[Symbol]:
    """Their guard variables."""
    guards = {s.address: s for s in program.image.symbols if s.name.startswith("_ZGVZ")}
    if not guards:
        return []
    flows: dict[Function, Flow] = {}

    def follow(functions: Iterable[Function]) -> None:
        for function in _callers_of_outlined(program, functions):
            try:
                flows[function] = flows.get(function) or Flow(program, unwind, function)
            except Unfollowable:
                continue

    def loading(values: Set[int]) -> Iterator[Function]:
        return (function for function in program.functions.values()
                if not values.isdisjoint(program.constants(function)))

    acquire = program.named("__cxa_guard_acquire")
    follow([*(program.users(acquire) if acquire else ()), *loading(set(guards))])
    seen = {guard for flow in flows.values() for guard in flow.acquired | _set_by(flow)}
    if unseen := guards.keys() - seen:
        follow(loading({guard - offset for guard in unseen for offset in OFFSETS}))

    acquired = {guard for flow in flows.values() for guard in flow.acquired}
    found = set()
    for flow in flows.values():
        # Link-time optimisation inlines `__cxa_guard_release`, and may leave it in a cold part.
        tested = {guard for node in flow.nodes for guard in node.guards}
        found |= {guard for guard in _set_by(flow)
                  if guard not in (flow.acquired if guard in tested else acquired)}
    return [guards[address] for address in sorted(found & guards.keys())]


def _set_by(flow: Flow) -> set[int]:
    return {guard for _, guard in flow.machine.guard_stores}


def _callers_of_outlined(program: Program, functions: Iterable[Function]) -> Iterator[Function]:
    """The functions, with each outlined one replaced by those that it was cut from."""
    for function in functions:
        if function.outlined:
            yield from _callers_of_outlined(program, program.users(function))
        else:
            yield function
