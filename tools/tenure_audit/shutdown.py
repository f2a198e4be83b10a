"""Why a destructor may bypass the pool, or never run."""

import re
from collections.abc import Iterator

from . import runtime
from .program import Function, Program
from .references import START_FILES, Link, References
from .registrations import Registrations

RUN_ENTRIES = "_ZN6tenure8internal16RunAtexitEntriesEiPKv"
# What GCC puts in .fini_array for a file's globals.
GLOBALS_FINALISER = re.compile(r"_GLOBAL__(sub_)?D_|_sub_D_")
# GCC records its options in the debug information.
BYPASSING_OPTION = re.compile(rb"GNU C\+\+[^\0]* -fno-use-cxa-atexit(?![^\0]* -fuse-cxa-atexit)")


def finalisers(program: Program) -> Iterator[Function]:
    """What runs from .fini_array, apart from the runtime's own."""
    for function in _fini_array(program):
        if not any(name in START_FILES or "FinalizeEverything" in name for name in function.names):
            yield function


def problems(references: References, found: Registrations) -> Iterator[str]:
    """For an image whose entry points, if it has any, are those of tenure::atexit."""
    program = references.program
    names = program.image.addresses
    dropped = "tenure_fini_array_probed" in names and "tenure_fini_array_kept" not in names
    if any(GLOBALS_FINALISER.match(name) for name in names) or (dropped and _bypasses(program)):
        yield "-fno-use-cxa-atexit keeps the destructors of globals out of the pool: remove it"
    if dropped:
        yield ("the linker script drops .fini_array, and any destructor in it: "
               "write KEEP(*(.fini_array))")

    own_hook = runtime.THREAD_ATEXIT in names and runtime.REGISTER_THREAD_LOCAL not in names
    if own_hook and any(call.for_thread_local for call in found.calls):
        yield ("__cxa_thread_atexit is not Tenure's, so the destructors of thread_locals bypass "
               "the pool: remove the other definition, or link Tenure before libstdc++")

    if found.statics or found.calls or found.obstacles:
        exit_function = program.named("__wrap_exit") or program.named("exit")
        if exit_function and not _runs_list(references, [exit_function]):
            yield ("exit does not run the atexit list: call tenure::Finalize() from it, "
                   "or use the C library's")
        elif not _runs_list(references, _live(program)):
            yield ("nothing runs the atexit list: call exit or tenure::Finalize(), "
                   "or link tenure::atexit_discard")


def _bypasses(program: Program) -> bool:
    """What is left to show that option, once the linker has dropped its finalisers."""
    stubs = any("__tcf_" in name for name in program.image.addresses)
    return BYPASSING_OPTION.search(program.image.debug_strings) is not None or (
        stubs and program.named("atexit") is not None and not any(
            map(program.named, runtime.ABI_ENTRY_POINTS)))


def _fini_array(program: Program) -> list[Function]:
    starts = program.image.table("fini_array").values()
    return [program.functions[start] for start in starts if start in program.functions]


def _live(program: Program) -> list[Link]:
    """Where execution can begin. Without --gc-sections, being linked shows nothing."""
    last = _fini_array(program)
    held = [f for f in program.functions.values() if program.pointers_to(f) and f not in last]
    first = (program.named("main"), program.functions.get(program.image.entry))
    return [*held, *filter(None, first)]


def _runs_list(references: References, roots: list[Link]) -> bool:
    program = references.program
    walkers, last = program.walkers("fini_array"), _fini_array(program)
    reached = references.reach(roots, more=lambda link: last if link in walkers else ())
    return program.named(RUN_ENTRIES) in reached
