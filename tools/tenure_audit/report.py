"""The audit as text."""

from collections.abc import Iterator

from .audit import Audit
from .names import Name

ENTRY_POINTS = {"tenure": "Tenure's", "stock": "stock, not Tenure's", "none": "none linked",
                "discard": "Tenure's atexit_discard, which stores nothing"}


def printable(text: str) -> str:
    """Keeps a path or a symbol from breaking a line, or from acting on the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def lines(audit: Audit) -> Iterator[str]:
    yield f"Entry points: {ENTRY_POINTS[audit.entry_points]}"
    yield f"Guards: {ENTRY_POINTS[audit.guards]}"
    if audit.entry_points != "discard":
        yield from _registrations(audit)
        yield from _bound(audit)
    if audit.fini_array:
        yield "In .fini_array, which bypasses the pool:"
    for finaliser in audit.fini_array:
        yield f"  {_located(finaliser.function)}"
        yield from (f"    uses {_located(variable)}" for variable in finaliser.variables)
    yield "Heap: linked, through" if audit.heap_linked else "Heap: none"
    yield from (f"  {_located(link)}" for link in audit.heap_chain)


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


def _bound(audit: Audit) -> Iterator[str]:
    capacity = "" if audit.capacity is None else f"; the pool holds {audit.capacity}"
    if audit.bound is None:
        yield f"Entries needed: cannot bound{capacity}"
        yield from (f"  {_located(o.function)}: {o.problem}" for o in audit.cannot_bound)
        return
    yield f"Entries needed: at most {audit.bound}{capacity}"
    if audit.library_entries:
        yield f"  {audit.library_entries} for the C library's start-up code"
    if audit.atexit_budget_assumed:
        yield (f"  {audit.atexit_budget} for calls of atexit, on the assumption of one per call "
               "site: give --atexit-budget")
    elif audit.atexit_budget:
        yield f"  {audit.atexit_budget} for calls of atexit, from --atexit-budget"


def _located(name: Name) -> str:
    return f"{name.name}  ({name.file}:{name.line})" if name.file else name.name
