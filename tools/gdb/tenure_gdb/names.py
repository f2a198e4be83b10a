"""Names the variable or the field in which a handle lies."""

from collections.abc import Iterator

import gdb

from . import handles, program
from .heap import Object


def _path(value_type: gdb.Type, offset: int) -> str | None:
    """The members and subscripts that lead to a handle at this offset, as in ".queue[2]"."""
    value_type = value_type.strip_typedefs()
    if not 0 <= offset < value_type.sizeof:
        return None
    if handles.kind_of(value_type):
        return ""
    if value_type.code == gdb.TYPE_CODE_ARRAY:
        index, within = divmod(offset, value_type.target().sizeof)
        rest = _path(value_type.target(), within)
        return None if rest is None else f"[{index}]{rest}"
    if value_type.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
        for field in value_type.fields():
            position = getattr(field, "bitpos", None)  # Statics and virtual bases have none.
            rest = None if position is None else _path(field.type, offset - position // 8)
            if rest is not None:
                return rest if field.is_base_class or not field.name else f".{field.name}{rest}"
    return None


def _path_in(variable: gdb.Value, address: int) -> str | None:
    start = variable.address
    return None if start is None else _path(variable.type, address - int(start))


def field_name(item: Object, address: int) -> str:
    """Where in the object the handle at this address lies."""
    value_type = handles.type_of(item)
    path = None
    if value_type is not None and item.elements is not None:
        path = _path(value_type.array(max(item.length, 1) - 1), address - item.elements)
    elif value_type is not None:
        path = _path(value_type, address - item.payload)
    return path or f"+{address - item.payload}"


def _variables(frame: gdb.Frame) -> Iterator[gdb.Symbol]:
    try:
        block = frame.block()
    except RuntimeError:  # The function has no debug information.
        return
    while block is not None:
        yield from (symbol for symbol in block if symbol.is_variable or symbol.is_argument)
        block = None if block.function else block.superblock


def _local_name(address: int) -> str | None:
    frame = gdb.newest_frame()
    while frame is not None:
        for symbol in _variables(frame):
            path = _path_in(symbol.value(frame), address)
            if path is not None:
                return f"{symbol.name}{path} in {program.short(frame.name())}()"
        frame = frame.older()
    return None


def root_name(address: int) -> str:
    """Names a handle outside the heap: a static, or a local of the selected thread."""
    place = program.place_of(address)
    if place is None:
        return _local_name(address) or f"unnamed, at {address:#x}"
    # Several source files may each have a static of this name.
    for symbol in (gdb.lookup_global_symbol(place.symbol),
                   *gdb.lookup_static_symbols(place.symbol)):
        path = symbol and _path_in(symbol.value(), address)
        if path is not None:
            return program.short(place.symbol + path)
    return program.short(str(place))
