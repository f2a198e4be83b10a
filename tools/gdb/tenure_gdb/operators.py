"""Lets expressions use ->, *, [], get() and size() on handles. The real ones are mostly inlined."""

import gdb
import gdb.xmethod

from . import handles, program
from .heap import Heap

OBJECT_METHODS = ("get", "operator->", "operator*")
ARRAY_METHODS = ("get", "operator[]", "size")


def _elements(handle: gdb.Value) -> tuple[int, int]:
    """The address of the object or of the first element, and how many there are."""
    address = handles.target_address(handle)
    if address == 0:
        return 0, 0
    if not handles.is_array(handle.type):
        return address, 1
    item = Heap().object_at(address)
    if item is None or item.elements is None:
        raise gdb.GdbError(f"{address:#x} is not an array in the heap.")
    return item.elements, item.length


class _Worker(gdb.xmethod.XMethodWorker):  # type: ignore[misc]
    def __init__(self, method: str, element: gdb.Type) -> None:
        self._method = method
        self._element = element

    def get_arg_types(self) -> gdb.Type | None:
        return gdb.lookup_type("long") if self._method == "operator[]" else None

    def get_result_type(self, *_arguments: gdb.Value) -> gdb.Type:
        if self._method == "size":
            return gdb.lookup_type("unsigned long")
        return self._element.pointer() if self._method in ("get", "operator->") else self._element

    def __call__(self, this: gdb.Value, subscript: gdb.Value | int = 0) -> gdb.Value:
        address, count = _elements(this.dereference())
        if self._method in ("size", "get"):
            result = count if self._method == "size" else address
            return gdb.Value(result).cast(self.get_result_type())
        index = int(subscript)
        if address == 0:
            raise gdb.GdbError("The Pointer is null.")
        if not 0 <= index < count:
            raise gdb.GdbError(f"Index {index} is outside an array of {count}.")
        element = program.value_at(address + index * self._element.sizeof, self._element)
        return element.address if self._method == "operator->" else element


class _Matcher(gdb.xmethod.XMethodMatcher):  # type: ignore[misc]
    def match(self, class_type: gdb.Type, method: str) -> _Worker | None:
        if handles.kind_of(class_type) is None:
            return None
        if method in (ARRAY_METHODS if handles.is_array(class_type) else OBJECT_METHODS):
            return _Worker(method, handles.element_type(class_type))
        return None


def register() -> None:
    gdb.xmethod.register_xmethod_matcher(None, _Matcher("tenure"), replace=True)
