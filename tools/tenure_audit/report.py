"""The audit as text."""

import os
from collections.abc import Iterator
from pathlib import Path

from .audit import Audit
from .names import Name

ENTRY_POINTS = {"tenure": "Tenure's", "stock": "stock, not Tenure's", "none": "none linked",
                "discard": "Tenure's atexit_discard, which stores nothing"}


def printable(text: str) -> str:
    """Keeps a path or a symbol from breaking a line, or from acting on the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def short_path(path: str | Path) -> str:
    """From the current directory, if that is shorter."""
    options = [os.path.normpath(path)]
    if os.path.splitdrive(path)[0] == os.path.splitdrive(os.getcwd())[0]:
        options.append(os.path.relpath(path))
    return min(options, key=len)


def verdict(audit: Audit) -> str:
    if audit.failures:
        return f"Verdict: FAIL, for {_counted(len(audit.failures), 'reason', 'reasons')}"
    if audit.warnings:
        return f"Verdict: pass, with {_counted(len(audit.warnings), 'warning', 'warnings')}"
    return "Verdict: pass"


def fitted(audit: Audit) -> str:
    return f"the atexit pool is fitted to {_counted(audit.capacity or 0, 'entry', 'entries')}"


def details(audit: Audit) -> Iterator[str]:
    yield f"Entry points: {ENTRY_POINTS[audit.entry_points]}"
    yield f"Guards: {ENTRY_POINTS[audit.guards]}"
    yield from (f"  not called for {_located(static)}" for static in audit.unguarded)
    if audit.entry_points != "discard":
        yield from _registrations(audit)
        yield from _bound(audit)
    if audit.fini_array:
        yield "In .fini_array, which bypasses the pool:"
    for finaliser in audit.fini_array:
        yield f"  {_located(finaliser.function)}"
        yield from (f"    uses {_located(variable)}" for variable in finaliser.variables)
    excused = " and allowed" if audit.heap_excused else ""
    yield f"Heap: linked{excused}, through" if audit.heap_linked else "Heap: none"
    yield from (f"  {_located(link)}" for link in audit.heap_chain)
    if audit.searched_static_bytes is not None:
        yield f"Static data searched for raw pointers: {audit.searched_static_bytes} bytes"
    for section in audit.missed_sections:
        yield (f"  not {section.name}, {section.bytes} bytes at {section.start:#010x}"
               + (", which is allowed" if section.excused else ""))


def _registrations(audit: Audit) -> Iterator[str]:
    yield f"Static destructors: {len(audit.statics)}"
    yield from (f"  {_located(static)}" for static in audit.statics)
    if audit.atexit_calls:
        yield f"Calls of atexit, which cannot be bounded: {len(audit.atexit_calls)}"
    for call in audit.atexit_calls:
        function = call.function.name.partition("(")[0]
        what = f"the address of {function}" if call.through_pointer else function
        handler = f" of {call.handler.name}" if call.handler else ""
        yield f"  {what}{handler}, in {_located(call.caller)}"
    if audit.thread_locals:
        yield ("Destructors of thread_locals, for a number of tasks that the audit cannot know: "
               f"{len(audit.thread_locals)}")
    for call in audit.thread_locals:
        yield f"  {call.handler.name if call.handler else '?'}, in {_located(call.caller)}"


def _bound(audit: Audit) -> Iterator[str]:
    capacity = "" if audit.capacity is None else f"; the pool holds {audit.capacity}"
    if audit.bound is None:
        yield f"Entries needed: cannot bound{capacity}"
        yield from (f"  {_located(o.function)}: {o.problem}" for o in audit.cannot_bound)
        return
    budgeted = {"calls of atexit": audit.atexit_calls, "thread_locals": audit.thread_locals}
    what = " and ".join(name for name, calls in budgeted.items() if calls)
    if audit.atexit_budget_assumed:
        yield f"Entries needed: {audit.bound}, on an assumption{capacity}"
    elif what:
        yield f"Entries needed: {audit.bound}, if the budget holds{capacity}"
    else:
        yield f"Entries needed: at most {audit.bound}{capacity}"
    if audit.library_entries:
        yield f"  {audit.library_entries} for the C library's start-up code"
    if audit.atexit_budget_assumed:
        tasks = ", and one task" if audit.thread_locals else ""
        yield (f"  {audit.atexit_budget} for {what}, on the assumption of one per call site{tasks}"
               ": give --atexit-budget")
    elif audit.atexit_budget:
        yield f"  {audit.atexit_budget} for {what or 'calls of atexit'}, from --atexit-budget"


def _counted(number: int, one: str, several: str) -> str:
    return f"{number} {one if number == 1 else several}"


def _located(name: Name) -> str:
    return f"{name.name}  ({short_path(name.file)}:{name.line})" if name.file else name.name
