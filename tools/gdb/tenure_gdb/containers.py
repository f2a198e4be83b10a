"""Prints a String, a container or a Function as what it holds."""

import re
from collections.abc import Iterator

import gdb
import gdb.printing

from . import program
from .heap import HEADER_FLAGS, Heap, Object

Children = Iterator[tuple[str, gdb.Value]]

TEMPLATES = "Vector|Deque|HashMap|HashSet|TreeMap|TreeMultiMap|TreeSet|Function"


def _target(slot: gdb.Value) -> int:
    return int(slot["value_"])


def _object(address: int) -> Object:
    item = Heap().object_at(address)
    if item is None or item.payload != address:
        raise gdb.GdbError("not an object in the heap")
    return item


def _view(address: int, type_name: str) -> gdb.Value:
    return program.value_at(address, program.library_type(type_name))


def _first_element(buffer: int) -> int:
    header = program.value_at(_object(buffer).begin, gdb.lookup_type("void").pointer())
    return buffer + int(_view(int(header) & ~HEADER_FLAGS, "TypeInfo")["elements_offset"])


class _Text:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


class _String:
    def __init__(self, address: int) -> None:
        self._first = _first_element(address)
        self._size = int(_view(address, "Buffer")["size"])

    def to_string(self) -> object:
        characters = gdb.Value(self._first).cast(gdb.lookup_type("char").pointer())
        return characters.lazy_string(length=self._size)

    def display_hint(self) -> str:
        return "string"


class _Vector:
    def __init__(self, address: int, element: gdb.Type) -> None:
        self._buffer = _view(_object(address).payload, "Buffer")
        self._element = element

    def to_string(self) -> str:
        return f"Vector of {int(self._buffer['size'])}, capacity {int(self._buffer['capacity'])}"

    def children(self) -> Children:
        first = _first_element(int(self._buffer.address))
        for index in range(int(self._buffer["size"])):
            yield f"[{index}]", program.value_at(first + index * self._element.sizeof,
                                                 self._element)

    def display_hint(self) -> str:
        return "array"


class _Deque:
    def __init__(self, address: int, element: gdb.Type) -> None:
        self._head = _view(_object(address).payload, "DequeHead")
        self._element = element

    def to_string(self) -> str:
        return f"Deque of {int(self._head['size'])}"

    def children(self) -> Children:
        size = int(self._head["size"])
        if size == 0:
            return
        index, slot = _target(self._head["index"]), program.library_type("Slot").sizeof
        entries = int(_view(index, "BlockIndex")["entries"])
        blocks = [_target(_view(index + slot * (1 + entry), "Slot")) for entry in range(entries)]
        some_block = max(blocks)
        places = int(_view(some_block, "DequeBlock")["capacity"])
        offset = _first_element(some_block) - some_block
        for count in range(size):
            number, place = divmod(int(self._head["first"]) + count, places)
            address = blocks[number % entries] + offset + place * self._element.sizeof
            yield f"[{count}]", program.value_at(address, self._element)

    def display_hint(self) -> str:
        return "array"


def _table_nodes(head: gdb.Value) -> Iterator[int]:
    link = head
    while node := _target(link["next"]):
        yield node
        link = _view(node, "Link")


def _tree_nodes(head: gdb.Value) -> Iterator[int]:
    """In order. A path longer than any balanced tree's means that the tree is damaged."""
    path: list[int] = []
    node = _target(head["next"])
    while node or path:
        while node:
            if len(path) > 64:
                raise gdb.GdbError("the tree is damaged")
            path.append(node)
            node = _target(_view(node, "Branch")["children"][0])
        yield path[-1]
        node = _target(_view(path.pop(), "Branch")["children"][1])


class _Keyed:
    def __init__(self, kind: str, address: int, container: gdb.Type) -> None:
        self._kind = kind
        self._head = _view(_object(address).payload, "Head")
        while not re.match("tenure::internal::(HashTable|SearchTree)<", container.tag or ""):
            container = container.fields()[0].type.strip_typedefs()
        self._element = container.template_argument(2)

    def to_string(self) -> str:
        return f"{self._kind} of {int(self._head['size'])}"

    def children(self) -> Children:
        is_tree = self._kind.startswith("Tree")
        start = program.library_type("Branch" if is_tree else "Link").sizeof
        offset = max(start, self._element.alignof)
        nodes = _tree_nodes(self._head) if is_tree else _table_nodes(self._head)
        for index, node in zip(range(int(self._head["size"])), nodes):
            element = program.value_at(node + offset, self._element)
            if self._kind.endswith("Map"):
                yield f"key {index}", element["first"]
                yield f"value {index}", element["second"]
            else:
                yield f"[{index}]", element

    def display_hint(self) -> str:
        return "map" if self._kind.endswith("Map") else "array"


def _describe_closure(address: int) -> str:
    """A closure's first word is the function that calls it, whose variable has its type."""
    word = gdb.lookup_type("void").pointer()
    invoke = int(program.value_at(_object(address).payload, word)) & ~1  # Less the Thumb bit.
    block = gdb.block_for_pc(invoke)
    while block is not None and not block.is_static:
        for symbol in block:
            if symbol.name == "typed":
                callable_ = program.value_at(address, symbol.type.target())["callable"]
                return f"Function at {address:#x} {callable_.format_string(static_members=False)}"
        block = block.superblock
    return f"Function at {address:#x} <no debug information>"


def _printer(kind: str, container: gdb.Type, address: int) -> object:
    if address == 0:
        return _Text({"String": '""', "Function": "nullptr"}.get(kind, f"{kind} of 0"))
    if kind == "String":
        return _String(address)
    if kind == "Function":
        return _Text(_describe_closure(address))
    if kind in ("Vector", "Deque"):
        return (_Vector if kind == "Vector" else _Deque)(address, container.template_argument(0))
    return _Keyed(kind, address, container)


def tenure_containers(value: gdb.Value) -> object:
    """GDB lists a printer by its function's name."""
    container = value.type.strip_typedefs()
    match = re.fullmatch(rf"tenure::(String|(?:{TEMPLATES})(?=<))(<.*>)?", container.tag or "")
    if match is None:
        return None
    word = value["slot_"]["value_"]
    if word.is_optimized_out:
        return _Text("<optimized out>")
    try:
        return _printer(match[1], container, int(word))
    except (gdb.GdbError, gdb.error) as error:
        return _Text(f"{match[1]} at {int(word):#x} <{error}>")


def register() -> None:
    if tenure_containers not in gdb.pretty_printers:
        gdb.printing.register_pretty_printer(None, tenure_containers)
