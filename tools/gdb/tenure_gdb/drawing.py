"""The heap as a map of each generation and a table of types."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, repeat
from string import ascii_letters

from .heap import Heap, Object
from .reachability import reachable

COLUMNS = 64
MAX_CELLS = 8 * COLUMNS


def _bytes(objects: list[Object]) -> int:
    return sum(item.end - item.begin for item in objects)


def _map(addresses: range, objects: list[Object], keys: dict[str, str],
         cell_bytes: int) -> Iterator[str]:
    """A cell shows the type that has the most bytes in it."""
    cells: list[Counter[str]] = [Counter() for _ in addresses[::cell_bytes]]
    for item in objects:
        begin, end = item.begin - addresses.start, item.end - addresses.start
        for cell in range(begin // cell_bytes, (end - 1) // cell_bytes + 1):
            overlap = min(end, (cell + 1) * cell_bytes) - max(begin, cell * cell_bytes)
            cells[cell][keys[item.kind]] += overlap
    text = "".join(cell.most_common(1)[0][0] if cell else "." for cell in cells)
    for at in range(0, len(text), COLUMNS):
        yield f"  {addresses[at * cell_bytes]:#x}  {text[at:at + COLUMNS]}"


def draw(heap: Heap) -> Iterator[str]:
    by_kind: dict[str, list[Object]] = defaultdict(list)
    for item in heap.objects:
        by_kind[item.kind].append(item)
    kinds = sorted(by_kind, key=lambda kind: (-_bytes(by_kind[kind]), kind))
    keys = dict(zip(kinds, chain(ascii_letters, repeat("?"))))

    cell_bytes = heap.granule_bytes
    while cell_bytes * MAX_CELLS < len(heap.addresses):
        cell_bytes *= 2
    yield (f"{len(heap.objects)} objects in {_bytes(heap.objects)} of {len(heap.addresses)} bytes. "
           f"A cell is {cell_bytes} bytes, and '.' is free.")

    young: set[Object] = set()
    for generation in heap.generations:
        objects = [item for item in heap.objects if item.begin in generation.addresses]
        if generation.number == 0:
            young = set(objects)
        yield ""
        yield (f"Generation {generation.number}: {_bytes(objects)} of {len(generation.addresses)} "
               f"bytes, collections: {generation.collections}")
        yield from _map(generation.addresses, objects, keys, cell_bytes)

    alive = reachable(heap)
    yield ""
    yield "Key  Gen 1  Gen 0  Unreachable    Bytes  Type"
    for kind in kinds:
        members = set(by_kind[kind])
        yield (f"{keys[kind]:>3} {len(members - young):6} {len(members & young):6} "
               f"{len(members - alive):12} {_bytes(by_kind[kind]):8}  {kind}")
