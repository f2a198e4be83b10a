"""The heap as a map and a table of types."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from string import ascii_lowercase

from .heap import DESTROYED, ROOT_TABLE, SCRATCH, Heap, Object
from .reachability import reachable

COLUMNS = 64
MAX_CELLS = 8 * COLUMNS


def _bytes(objects: Iterable[Object]) -> int:
    return sum(item.end - item.begin for item in objects)


def _map(addresses: range, keys: dict[Object, str], cell_bytes: int) -> Iterator[str]:
    """A cell shows the key that has the most bytes in it."""
    cells: list[Counter[str]] = [Counter() for _ in addresses[::cell_bytes]]
    for item, key in keys.items():
        begin, end = item.begin - addresses.start, item.end - addresses.start
        for cell in range(begin // cell_bytes, (end - 1) // cell_bytes + 1):
            cells[cell][key] += min(end, (cell + 1) * cell_bytes) - max(begin, cell * cell_bytes)
    text = "".join(cell.most_common(1)[0][0] if cell else "." for cell in cells)
    for at in range(0, len(text), COLUMNS):
        yield f"  {addresses[at * cell_bytes]:#x}  {text[at:at + COLUMNS]}"


def draw(heap: Heap) -> Iterator[str]:
    by_kind: dict[str, list[Object]] = defaultdict(list)
    for item in heap.objects:
        by_kind[item.kind].append(item)
    kinds = sorted(by_kind, key=lambda kind: (-_bytes(by_kind[kind]), kind))
    keys = dict(zip(kinds, chain(ascii_lowercase, repeat("?"))))
    young = {item for item in heap.objects if heap.generation_of(item) == 0}

    count = sum(item.kind not in (DESTROYED, ROOT_TABLE, SCRATCH) for item in heap.objects)
    yield f"{count} objects in {_bytes(heap.objects)} of {len(heap.addresses)} bytes."
    for number, members in (1, set(heap.objects) - young), (0, young):
        yield (f"Generation {number}: {_bytes(members)} bytes, "
               f"collections: {heap.collections(number)}")
    if heap.activity:
        yield f"Real time: {heap.activity}, overruns: {heap.overruns}"

    cell_bytes = heap.granule_bytes
    while cell_bytes * MAX_CELLS < len(heap.addresses):
        cell_bytes *= 2
    yield ""
    yield f"A cell is {cell_bytes} bytes. Capitals are generation 0, and '.' is free."
    yield from _map(heap.addresses,
                    {item: keys[item.kind].upper() if item in young else keys[item.kind]
                     for item in heap.objects}, cell_bytes)

    alive = reachable(heap)
    yield ""
    yield "Key  Gen 1  Gen 0  Unreachable    Bytes  Type"
    for kind in kinds:
        members = set(by_kind[kind])
        yield (f"{keys[kind]:>3} {len(members - young):6} {len(members & young):6} "
               f"{len(members - alive):12} {_bytes(by_kind[kind]):8}  {kind}")
