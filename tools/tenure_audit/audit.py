"""Gathers the facts about one image. The fields of `Audit` are also the keys of --json."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from . import guards, heap, ram, registrations, runtime, shutdown
from .binutils import Binutils
from .image import Image
from .names import Name, Namer, functions_called
from .program import Function, Program
from .references import References
from .registrations import Registrations
from .unwind_tables import UnwindTables


class Demands(NamedTuple):
    """What the options ask of an image."""

    atexit_budget: int | None
    forbid_heap: bool
    allowed: Sequence[str]
    require_destructors: bool
    require_guards: bool
    fitted: bool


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
class MissedSection:
    name: str
    start: int
    bytes: int
    excused: bool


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
    thread_locals: list[AtexitCall]
    atexit_budget: int
    atexit_budget_assumed: bool
    fini_array: list[Finaliser]
    unguarded: list[Name]
    heap_linked: bool
    heap_excused: bool
    heap_chain: list[Name]
    searched_static_bytes: int | None
    missed_sections: list[MissedSection]
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def entries_needed(path: Path, binutils_prefix: str, demands: Demands) -> int | None:
    """The bound alone."""
    binutils = Binutils(binutils_prefix, path)
    program = Program(Image(path, binutils), binutils)
    return _registrations(program, UnwindTables(program.image)).bound(demands.atexit_budget)


def audit(path: Path, binutils_prefix: str, demands: Demands) -> Audit:
    binutils = Binutils(binutils_prefix, path)
    program = Program(Image(path, binutils), binutils)
    unwind = UnwindTables(program.image)
    references = References(program, unwind)
    namer = Namer(program, unwind)

    linked = runtime.identify(program)
    found = _registrations(program, unwind)
    calls = sorted(found.calls,
                   key=lambda call: (call.site, call.handler.start if call.handler else 0))
    allocators = heap.allocators(program)
    search = ram.search_of(program.image)
    sections = {section.name for section in program.image.sections}
    allowed = functions_called([name for name in demands.allowed if name not in sections],
                               program, binutils)
    unexcused = allocators and heap.chain(references, allocators, set().union(*allowed.values()))
    chain = (unexcused or heap.chain(references, allocators)) if allocators else []

    def describe(call: registrations.Call) -> AtexitCall:
        return AtexitCall(namer.place(call.site), namer.symbol(call.entry_point.name),
                          namer.place(call.handler.start) if call.handler else None,
                          call.through_pointer)

    result = Audit(
        entry_points=linked.atexit,
        guards=linked.guards,
        capacity=linked.capacity,
        bound=found.bound(demands.atexit_budget),
        cannot_bound=[Obstacle(namer.place(site), why) for site, why in sorted(found.obstacles)],
        statics=[namer.static(static) for static in found.statics],
        library_entries=found.library_entries,
        atexit_calls=[describe(call) for call in calls if not call.for_thread_local],
        thread_locals=[describe(call) for call in calls if call.for_thread_local],
        atexit_budget=found.budget(demands.atexit_budget),
        atexit_budget_assumed=demands.atexit_budget is None and bool(calls),
        fini_array=[Finaliser(namer.place(function.start),
                              [namer.symbol(variable.name, variable.address)
                               for variable in namer.variables_used_by(function)])
                    for function in shutdown.finalisers(program)],
        unguarded=[namer.guarded_by(guard) for guard in guards.unguarded(program, unwind)],
        heap_linked=bool(allocators),
        heap_excused=bool(allocators) and not unexcused,
        heap_chain=[namer.symbol(link.name,
                                 link.start if isinstance(link, Function) else link.address)
                    for link in chain],
        searched_static_bytes=search.static_bytes if search else None,
        missed_sections=[MissedSection(section.name, section.start, section.end - section.start,
                                       section.name in demands.allowed)
                         for section in (search.missed if search else [])])
    namer.resolve(binutils)

    result.failures += _failures(result, demands)
    if linked.atexit in ("tenure", "none"):
        findings = result.failures if demands.require_destructors else result.warnings
        findings += shutdown.problems(references, found)
    findings = result.failures if demands.require_guards else result.warnings
    findings += _guard_problems(result, program)
    result.warnings += [f"--allow {symbol} names no function of the image: it may have been inlined"
                        for symbol, functions in allowed.items() if allocators and not functions]
    if search and search.why_nothing_moves:
        result.warnings.append(f"{search.why_nothing_moves}, so no collected object moves unless a "
                               "RamRange of kind kAllStatics exists")
    return result


def _registrations(program: Program, unwind: UnwindTables) -> Registrations:
    # tenure::atexit_discard stores nothing, and its one function may be folded with any other.
    if runtime.identify(program).atexit == "discard":
        return Registrations()
    return registrations.find(program, unwind)


def _failures(result: Audit, demands: Demands) -> Iterator[str]:
    if result.entry_points == "stock":
        yield "the atexit entry points are not Tenure's: link tenure::atexit or atexit_discard"
    elif result.bound is None:
        yield "the entries needed cannot be bounded, so the pool may be too small"
    elif demands.fitted and result.atexit_budget_assumed:
        unknown = {"how often atexit is called": result.atexit_calls,
                   "how many tasks have thread_locals": result.thread_locals}
        yield ("the pool cannot be fitted, because the image does not show "
               + ", or ".join(what for what, calls in unknown.items() if calls)
               + ": give their entries as ATEXIT_BUDGET or --atexit-budget")
    elif result.entry_points == "tenure":
        if result.capacity is None:
            yield "the pool's capacity is not known: the image has no tenure_atexit_pool"
        elif result.bound > result.capacity:
            yield (f"the pool holds {result.capacity} entries, and {result.bound} may be needed: "
                   f"write TENURE_ATEXIT_POOL({result.bound})")
    if demands.require_destructors and result.entry_points == "discard":
        yield "tenure::atexit_discard runs no destructor: link tenure::atexit"
    if demands.forbid_heap and result.heap_linked and not result.heap_excused:
        yield "a heap is linked: " + " -> ".join(link.name for link in result.heap_chain)
    for section in result.missed_sections:
        if not section.excused:
            yield (f"{section.name} is not searched for raw pointers: give it a RamRange, and "
                   f"excuse it with ALLOW {section.name} or --allow {section.name}")


def _guard_problems(result: Audit, program: Program) -> Iterator[str]:
    if result.unguarded:
        others = len(result.unguarded) - 1
        yield (f"-fno-threadsafe-statics leaves {result.unguarded[0].name}"
               f"{f' and {others} more' if others else ''} without guards: remove it")
    acquire = program.named("__cxa_guard_acquire")
    if result.guards == "stock" and acquire and program.users(acquire):
        yield "the guards of local statics are not Tenure's: link tenure::guards"
