"""Names the variable or the field in which a handle, or another word, lies."""

from collections.abc import Iterator

import gdb

from . import handles, program
from .heap import CHUNK, Heap, Link, Object, Reference


def _path(value_type: gdb.Type, offset: int, to_handle: bool) -> str | None:
    """The members and subscripts that lead to this offset, as in ".queue[2]". With `to_handle`
    a handle must lie there, which tells the members of a union apart."""
    value_type = value_type.strip_typedefs()
    if not 0 <= offset < value_type.sizeof:
        return None
    if handles.kind_of(value_type):
        return ""
    if value_type.code == gdb.TYPE_CODE_ARRAY:
        index, within = divmod(offset, value_type.target().sizeof)
        rest = _path(value_type.target(), within, to_handle)
        return None if rest is None else f"[{index}]{rest}"
    if value_type.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
        for field in value_type.fields():
            position = getattr(field, "bitpos", None)  # Statics and virtual bases have none.
            if position is None:
                continue
            rest = _path(field.type, offset - position // 8, to_handle)
            if rest is not None:
                return rest if field.is_base_class or not field.name else f".{field.name}{rest}"
        return None
    return None if to_handle else ""


def _path_in(variable: gdb.Value, address: int, to_handle: bool) -> str | None:
    start = variable.address
    return None if start is None else _path(variable.type, address - int(start), to_handle)


def field_name(item: Object, address: int, to_handle: bool = True) -> str:
    """Where in the object the handle, or the word, at this address lies."""
    value_type = handles.type_of(item)
    path = None
    if value_type is not None and item.elements is not None:
        path = _path(value_type.array(max(item.length, 1) - 1), address - item.elements,
                     to_handle)
    elif value_type is not None:
        path = _path(value_type, address - item.payload, to_handle)
    return path or f"+{address - item.payload}"


def word_in(item: Object, address: int) -> str:
    if item.type_name == CHUNK:
        return f"the word at {address:#x} in a block from Allocate"
    return f"{field_name(item, address, to_handle=False)} of {item}"


def _variables(frame: gdb.Frame) -> Iterator[gdb.Symbol]:
    try:
        block = frame.block()
    except RuntimeError:  # The function has no debug information.
        return
    while block is not None:
        yield from (symbol for symbol in block if symbol.is_variable or symbol.is_argument)
        block = None if block.function else block.superblock


def _local_name(address: int, to_handle: bool) -> str | None:
    frame = gdb.newest_frame()
    while frame is not None:
        for symbol in _variables(frame):
            path = _path_in(symbol.value(frame), address, to_handle)
            if path is not None:
                return f"{symbol.name}{path} in {program.short(frame.name())}()"
        frame = frame.older()
    return None


def variable_name(address: int, to_handle: bool) -> str | None:
    """Names a word outside the heap: a static, or a local of the selected thread."""
    place = program.place_of(address)
    if place is None:
        return _local_name(address, to_handle)
    # Several source files may each have a static of this name.
    for symbol in (gdb.lookup_global_symbol(place.symbol),
                   *gdb.lookup_static_symbols(place.symbol)):
        path = symbol and _path_in(symbol.value(), address, to_handle)
        if path is not None:
            return program.short(place.symbol + path)
    return program.short(str(place))


def root_title(heap: Heap, root: Reference) -> str:
    if root.link is Link.USE:
        return "an unfinished expression"
    if heap.is_in_block(root.address):
        return f"{root.link.value} at {root.address:#x} in a block from Allocate"
    holder = heap.object_at(root.address)
    name = (f"{field_name(holder, root.address)} of {holder}" if holder
            else variable_name(root.address, to_handle=True) or f"unnamed, at {root.address:#x}")
    return f"{root.link.value} {name}"
