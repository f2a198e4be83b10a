"""Pointer, WeakPointer and Pin, as GDB values."""

import re

import gdb

from . import program
from .heap import Heap, Object


def kind_of(value_type: gdb.Type) -> str | None:
    """Which of the three templates this is, if any."""
    match = re.fullmatch(r"tenure::(Pointer|WeakPointer|Pin)<.*>",
                         value_type.strip_typedefs().tag or "")
    return match[1] if match else None


def is_array(handle_type: gdb.Type) -> bool:
    argument = handle_type.strip_typedefs().template_argument(0)
    return bool(argument.strip_typedefs().code == gdb.TYPE_CODE_ARRAY)


def element_type(handle_type: gdb.Type) -> gdb.Type:
    argument = handle_type.strip_typedefs().template_argument(0)
    return argument.strip_typedefs().target() if is_array(handle_type) else argument


def stored_word(handle: gdb.Value) -> gdb.Value:
    if kind_of(handle.type) == "Pin":
        return handle["anchor_"]["target_"]
    return handle["slot_"]["value_"]


def target_address(handle: gdb.Value) -> int:
    word = int(stored_word(handle))
    return Heap().from_weak(word) if word and kind_of(handle.type) == "WeakPointer" else word


def type_of(item: Object) -> gdb.Type | None:
    """The type that the object, or each element, was made as."""
    return program.find_type(item.type_name) if item.type_name else None
