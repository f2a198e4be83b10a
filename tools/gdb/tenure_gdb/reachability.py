"""Which objects the roots reach, and by what path."""

from collections import defaultdict, deque
from collections.abc import Iterator

from . import names
from .heap import Heap, Link, Object, Reference

MAX_OTHER_ROOTS = 5


def _owner(heap: Heap, reference: Reference) -> Object | None:
    """None for a root."""
    is_root = reference.link is not Link.SLOT or heap.is_in_block(reference.address)
    return None if is_root else heap.object_at(reference.address)


def reachable(heap: Heap) -> set[Object]:
    targets: dict[Object | None, list[Object]] = defaultdict(list)
    for reference in heap.references:
        targets[_owner(heap, reference)].append(reference.target)
    reached: set[Object] = set()
    pending = targets[None]
    while pending:
        item = pending.pop()
        if item not in reached:
            reached.add(item)
            pending += targets[item]
    return reached


def explain(heap: Heap, wanted: Object) -> Iterator[str]:
    """The shortest path from a root to the object, and the other roots that reach it."""
    if heap.is_condemned(wanted.begin):
        yield f"{wanted} has been found dead: the collection under way destroys it."
        return
    incoming: dict[Object, list[Reference]] = defaultdict(list)
    for reference in heap.references:
        incoming[reference.target].append(reference)

    # Searching backwards from the object meets the roots nearest first.
    roots = []
    onward: dict[Object, Reference | None] = {wanted: None}
    queue = deque([wanted])
    while queue:
        for reference in incoming[queue.popleft()]:
            owner = _owner(heap, reference)
            if owner is None:
                roots.append(reference)
            elif owner not in onward:
                onward[owner] = reference
                queue.append(owner)

    if not roots:
        yield f"{wanted} is unreachable: the next full collection destroys it."
        return
    yield f"{wanted}, in generation {heap.generation_of(wanted)}, is alive:"
    item = roots[0].target
    yield f"  {names.root_title(heap, roots[0])} -> {item}"
    while step := onward[item]:
        yield f"    {names.field_name(item, step.address)} -> {step.target}"
        item = step.target
    for root in roots[1:1 + MAX_OTHER_ROOTS]:
        yield f"  also from {names.root_title(heap, root)}"
    if len(roots) > 1 + MAX_OTHER_ROOTS:
        yield f"  and from {len(roots) - 1 - MAX_OTHER_ROOTS} more"
