"""Questions about the paths through a Flow."""

from collections.abc import Callable, Iterable
from graphlib import TopologicalSorter

from .flow import Flow, Node


def onward(starts: Iterable[Node], guard: int | None,
           stop: Callable[[Node], bool] = lambda _: False) -> set[Node]:
    """What follows the starts while they stay behind the guard, up to and with each `stop`."""
    pending, seen = list(starts), set()
    while pending:
        for node, opened in pending.pop().successors.items():
            if node not in seen and not (guard and (opened == guard or guard not in node.guards)):
                seen.add(node)
                if not stop(node):
                    pending.append(node)
    return seen


def longest_path(nodes: list[Node], guard: int | None = None) -> list[Node]:
    """The most of these nodes that one path can visit, while finding their guard clear just once.

    Raises CycleError if there is no limit.
    """
    earlier: dict[Node, list[Node]] = {node: [] for node in nodes}
    for start in nodes:
        for node in onward([start], guard, earlier.__contains__) & earlier.keys():
            earlier[node].append(start)
    paths: dict[Node, list[Node]] = {}
    for node in TopologicalSorter(earlier).static_order():
        paths[node] = [*max((paths[other] for other in earlier[node]), key=len, default=[]), node]
    return max(paths.values(), key=len, default=[])


def before_guard_is_set(flow: Flow, nodes: Iterable[Node], guard: int) -> set[Node]:
    """What may run after one of the nodes, while their guard is still clear."""
    def sets(node: Node) -> bool:
        return flow.sets_guard(node, guard)

    first = [node for other in flow.nodes
             for node, opened in other.successors.items() if opened == guard and not sets(node)]
    unfinished = onward(first, guard, sets).union(first)
    return onward(unfinished.intersection(nodes), guard, sets)
