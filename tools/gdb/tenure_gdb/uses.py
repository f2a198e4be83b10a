"""The objects that an expression or a constructor is working on. It follows src/gc/roots/uses.cpp.

After a `longjmp` their list may lead to memory that holds something else by now, or in a circle.
"""

from collections.abc import Iterator

import gdb

from . import program, ram

NODE_WORDS = 3  # The link to the outer node, the seal, and the address that is in use.


def _is_sealed(node: int, outer: int, seal: int) -> bool:
    return seal == (outer - 2 * node) % (1 << 8 * program.word_bytes())


def _read(node: int) -> list[int] | None:
    try:
        words = program.words(range(node, node + NODE_WORDS * program.word_bytes()))
    except gdb.MemoryError:
        return None
    return words if _is_sealed(node, *words[:2]) else None


def _is_in_dead_stack(node: int, storage: range) -> bool:
    if node >= ram.stack_pointer() or node in storage or not ram.can_be_followed():
        return False
    areas, is_complete = ram.searched(storage)
    return is_complete and not any(node in area for area in (*areas, *ram.stacks(storage)))


def in_use(node: int, storage: range) -> dict[int, int]:
    """The address that each node has, by the node's own. `node` is the head of the list."""
    found: dict[int, int] = {}
    while node != 0:
        words = None if node in found or _is_in_dead_stack(node, storage) else _read(node)
        if words is None:
            return found | dict(_on_stacks(storage))
        found[node] = words[2]
        node = words[0]
    return found


def _on_stacks(storage: range) -> Iterator[tuple[int, int]]:
    for area in ram.stacks(storage):
        words = program.words(area)
        for node, outer, seal, address in zip(area[::program.word_bytes()], words, words[1:],
                                              words[2:]):
            if _is_sealed(node, outer, seal):
                yield node, address
