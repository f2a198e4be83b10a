"""What is known about a register or a stack slot."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Split(NamedTuple):
    """A value computed from a guard variable: one result while that is clear, one once it is set.

    Only these decide branches. A wrong constant can then cost a name, but never hide a path.
    """

    guard: int
    if_clear: int | None
    if_set: int | None


# A set is an unknown value, with the constants that it had on some of the paths here.
Value = int | Split | frozenset[int]

# From integers to an integer or a truth value. mypy cannot type the arguments of such a lambda.
Operation = Callable[..., Any]

UNKNOWN: Value = frozenset()
NO_GUARD = 0


def certain(value: int) -> Split:
    """A constant that may decide branches."""
    return Split(NO_GUARD, value, value)


def candidates(value: Value) -> frozenset[int]:
    if isinstance(value, frozenset):
        return value
    options = (value,) if isinstance(value, int) else (value.if_clear, value.if_set)
    return frozenset(option for option in options if option is not None)


def join(left: Value, right: Value, keep: Callable[[int], object]) -> Value:
    """A value that may be either. It remembers the constants that pass `keep`."""
    if left == right:
        return left
    # A compiler may keep a guard in a register, and set both at the end of the initialiser.
    for value, other in ((left, right), (right, left)):
        if isinstance(value, Split) and value.guard != NO_GUARD and value.if_set == other:
            return value
    return frozenset(filter(keep, candidates(left) | candidates(right)))


def assume(value: Value, guard: int, clear: bool) -> Value:
    """The value, given the state of one guard."""
    if not isinstance(value, Split) or value.guard != guard:
        return value
    known = value.if_clear if clear else value.if_set
    return UNKNOWN if known is None else known


def split(guard: int, if_clear: Value, if_set: Value) -> Split:
    return Split(guard, if_clear if isinstance(if_clear, int) else None,
                 if_set if isinstance(if_set, int) else None)


def compute(operation: Operation, *operands: Value) -> Value:
    """Applies a 32-bit operation."""
    for operand in operands:
        if isinstance(operand, frozenset):
            return UNKNOWN
    for operand in operands:
        if isinstance(operand, Split):
            guard = operand.guard
            return split(guard, *(compute(operation, *(assume(o, guard, clear) for o in operands))
                                  for clear in (True, False)))
    return int(operation(*operands)) & 0xFFFFFFFF
