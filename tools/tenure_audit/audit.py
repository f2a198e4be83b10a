"""Gathers the facts about one image. The fields of `Audit` are also the keys of --json."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from . import heap, registrations, runtime
from .binutils import Binutils
from .image import Image
from .names import Name, Namer
from .program import Function, Program
from .unwind_tables import UnwindTables

# The start files' own entry in .fini_array.
CRT_FINALISERS = {"__do_global_dtors_aux"}


@dataclass
class AtexitCall:
    caller: Name
    function: Name
    handler: Name | None
    through_pointer: bool


@dataclass
class Finaliser:
    function: Name
    variables: list[Name]


@dataclass
class Obstacle:
    function: Name
    problem: str


@dataclass
class Audit:
    entry_points: runtime.Provider
    guards: runtime.Provider
    capacity: int | None
    bound: int | None
    cannot_bound: list[Obstacle]
    statics: list[Name]
    library_entries: int
    atexit_calls: list[AtexitCall]
    atexit_budget: int
    atexit_budget_assumed: bool
    fini_array: list[Finaliser]
    heap_linked: bool
    heap_chain: list[Name]
    failures: list[str] = field(default_factory=list)


def audit(path: Path, binutils_prefix: str, atexit_budget: int | None, forbid_heap: bool) -> Audit:
    binutils = Binutils(binutils_prefix, path)
    program = Program(Image(path, binutils), binutils)
    unwind = UnwindTables(program.image)
    namer = Namer(program, unwind)

    linked = runtime.identify(program)
    # tenure::atexit_discard stores nothing, and its one function may be folded with any other.
    found = (registrations.Registrations() if linked.atexit == "discard"
             else registrations.find(program, unwind))
    calls = sorted(found.calls,
                   key=lambda call: (call.site, call.handler.start if call.handler else 0))
    budget = len(calls) if atexit_budget is None else atexit_budget
    allocators = heap.allocators(program)
    chain = heap.chain(program, unwind, allocators) if allocators else []

    result = Audit(
        entry_points=linked.atexit,
        guards=linked.guards,
        capacity=linked.capacity,
        bound=None if found.obstacles else len(found.statics) + found.library_entries + budget,
        cannot_bound=[Obstacle(namer.place(site), why) for site, why in sorted(found.obstacles)],
        statics=[namer.static(static) for static in found.statics],
        library_entries=found.library_entries,
        atexit_calls=[AtexitCall(namer.place(call.site), namer.symbol(call.entry_point.name),
                                 namer.place(call.handler.start) if call.handler else None,
                                 call.through_pointer) for call in calls],
        atexit_budget=budget,
        atexit_budget_assumed=atexit_budget is None and bool(calls),
        fini_array=[Finaliser(namer.place(function.start),
                              [namer.symbol(variable.name, variable.address)
                               for variable in namer.variables_used_by(function)])
                    for function in _finalisers(program)],
        heap_linked=bool(allocators),
        heap_chain=[namer.symbol(link.name,
                                 link.start if isinstance(link, Function) else link.address)
                    for link in chain])
    namer.resolve(binutils)
    result.failures = list(_failures(result, forbid_heap))
    return result


def _finalisers(program: Program) -> Iterator[Function]:
    """What runs from .fini_array, apart from the runtime's own."""
    for start in program.image.table("fini_array").values():
        function = program.functions.get(start)
        if function and not any(name in CRT_FINALISERS or "FinalizeEverything" in name
                                for name in function.names):
            yield function


def _failures(result: Audit, forbid_heap: bool) -> Iterator[str]:
    if result.entry_points == "stock":
        yield "the atexit entry points are not Tenure's: link tenure::atexit or atexit_discard"
    elif result.bound is None:
        yield "the entries needed cannot be bounded, so the pool may be too small"
    elif result.entry_points == "tenure":
        if result.capacity is None:
            yield "the pool's capacity is not known: the image has no tenure_atexit_pool"
        elif result.bound > result.capacity:
            yield (f"the pool holds {result.capacity} entries, and {result.bound} may be needed: "
                   f"write TENURE_ATEXIT_POOL({result.bound})")
    if forbid_heap and result.heap_linked:
        yield "a heap is linked: " + " -> ".join(link.name for link in result.heap_chain)
