"""Whose entry points an image has, and the size of its pool."""

from typing import Literal, NamedTuple

from .program import Function, Program

ABI_ENTRY_POINTS = {"__aeabi_atexit", "__cxa_atexit"}
REGISTER_ATEXIT = "_ZN6tenure14RegisterAtexitEPFvPvES0_PKv"
THREAD_ATEXIT = "__cxa_thread_atexit"
REGISTER_THREAD_LOCAL = "_ZN6tenure8internal19RegisterThreadLocalEPFvPvES1_"
ENTRY_POINTS = {*ABI_ENTRY_POINTS, "atexit", "on_exit", REGISTER_ATEXIT, THREAD_ATEXIT,
                REGISTER_THREAD_LOCAL}

# The C libraries' own lists.
STOCK = {"__register_exitproc", "_on_exit"}

Provider = Literal["tenure", "discard", "stock", "none"]


class Runtime(NamedTuple):
    atexit: Provider
    guards: Provider
    capacity: int | None


def entry_points(program: Program) -> set[Function]:
    return {function for function in map(program.named, ENTRY_POINTS) if function}


def never_throws(function: Function) -> bool:
    return any(name in ENTRY_POINTS or name.startswith("__cxa_guard_") for name in function.names)


def abrupt_exits(program: Program, unwinding: bool) -> set[Function]:
    """The functions by which a program can abandon a call, and carry on."""
    exits = {program.named("longjmp")}
    throw = program.named("__cxa_throw")
    if unwinding and throw and program.named("__cxa_end_catch"):
        # That of tenure::no_unwind raises nothing.
        exits |= {callee for callee in map(program.behind_veneer, program.called_by(throw))
                  if "_Unwind_RaiseException" in callee.names}
    return {function for function in exits if function}


def identify(program: Program) -> Runtime:
    names = program.image.addresses
    capacity = None
    if "tenure_atexit_pool" in names:
        capacity = program.image.word(names["tenure_atexit_pool"] + 4)

    register = program.named(REGISTER_ATEXIT)
    atexit: Provider
    if not STOCK.isdisjoint(names):
        atexit = "stock"
    elif "tenure_atexit_discard_anchor" in names:
        atexit = "discard"
    elif register:
        # The discarding one is a bare return.
        atexit = "tenure" if register.branches or program.constants(register) else "discard"
    else:
        atexit = "stock" if entry_points(program) else "none"

    guards: Provider = "none"
    if "__cxa_guard_acquire" in names:
        guards = "tenure" if "tenure_guard_acquire" in names else "stock"
    return Runtime(atexit, guards, capacity if atexit == "tenure" else None)
