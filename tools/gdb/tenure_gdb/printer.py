"""Prints a handle as the object that it refers to."""

import gdb
import gdb.printing

from . import handles, program
from .heap import Heap, Object

MAX_DEPTH = 4


def _derives_from(derived: gdb.Type, base: gdb.Type) -> bool:
    derived = derived.strip_typedefs()
    return derived.code == gdb.TYPE_CODE_STRUCT and (
        derived.tag == base.strip_typedefs().tag or
        any(_derives_from(field.type, base) for field in derived.fields() if field.is_base_class))


class _Walk:
    """One outermost handle being printed. It shows each object once, so cycles end."""

    current: "_Walk | None" = None

    def __init__(self) -> None:
        self._heap = Heap()
        self._shown: set[tuple[int, str]] = set()
        self._depth = 0

    def describe(self, handle: gdb.Value, address: int) -> str:
        item = self._heap.object_at(address)
        value_type = handles.element_type(handle.type)
        if item is None or (handles.is_array(handle.type) and item.elements is None):
            return f"{address:#x} <not an object in the heap>"
        if handles.is_array(handle.type):
            return self._describe_array(item, value_type)

        made_as = handles.type_of(item) if item.elements is None else None
        if made_as is not None and _derives_from(made_as, value_type):
            value_type, address = made_as, item.payload
        title = f"{program.short(str(value_type))} at {address:#x}"
        if value_type.strip_typedefs().code == gdb.TYPE_CODE_VOID:
            return str(item)
        return self._expand(title, program.value_at(address, value_type))

    def _describe_array(self, item: Object, element: gdb.Type) -> str:
        count = min(item.length, gdb.parameter("print elements") or item.length)
        if item.elements is None or count == 0:
            return str(item)
        text = self._expand(str(item), program.value_at(item.elements, element.array(count - 1)))
        return text + ("..." if count < item.length else "")

    def _expand(self, title: str, value: gdb.Value) -> str:
        key = int(value.address), str(value.type.unqualified())
        if key in self._shown:
            return f"{title} <shown above>"
        if self._depth == MAX_DEPTH:
            return f"{title} {{...}}"
        self._shown.add(key)
        self._depth += 1
        try:
            contents: str = value.format_string(static_members=False)  # And so nested handles.
        finally:
            self._depth -= 1
        return f"{title} " + contents.replace("\n", "\n  " if self._depth else "\n")


class _HandlePrinter:
    def __init__(self, handle: gdb.Value) -> None:
        self._handle = handle

    def to_string(self) -> str:
        word = handles.stored_word(self._handle)
        if word.is_optimized_out:
            return "<optimized out>"
        if int(word) == 0:
            return "nullptr"
        prefix = {"WeakPointer": "weak ", "Pin": "pinned "}.get(
            handles.kind_of(self._handle.type) or "", "")
        outer = _Walk.current
        try:
            _Walk.current = outer or _Walk()
            address = handles.target_address(self._handle)
            return prefix + _Walk.current.describe(self._handle, address) if address else "nullptr"
        except (gdb.GdbError, gdb.error) as error:
            return f"{prefix}{int(word):#x} <{error}>"
        finally:
            _Walk.current = outer


def tenure(value: gdb.Value) -> _HandlePrinter | None:
    """GDB lists a printer by its function's name."""
    return _HandlePrinter(value) if handles.kind_of(value.type) else None


def register() -> None:
    if tenure not in gdb.pretty_printers:
        gdb.printing.register_pretty_printer(None, tenure)
