"""The `tenure` commands. GDB shows each class's docstring as its help."""

from collections.abc import Iterable

import gdb

from . import destructors, drawing, handles, holding, reachability
from .heap import Heap, Object


class _Tenure(gdb.Command):  # type: ignore[misc]
    """Inspect Tenure's pending destructors and its collected heap."""

    def __init__(self) -> None:
        super().__init__("tenure", gdb.COMMAND_DATA, prefix=True)

    def invoke(self, argument: str, _from_tty: bool) -> None:
        problem = f"There is no command 'tenure {argument}'. " if argument else ""
        raise gdb.GdbError(f"{problem}Usage: tenure destructors | heap | why EXPRESSION | "
                           "held [EXPRESSION]")


class _Report(gdb.Command):  # type: ignore[misc]
    usage: str

    def __init__(self) -> None:
        super().__init__(" ".join(self.usage.split()[:2]), gdb.COMMAND_DATA,
                         gdb.COMPLETE_EXPRESSION)

    def lines(self, argument: str) -> Iterable[str]:
        raise NotImplementedError

    def invoke(self, argument: str, _from_tty: bool) -> None:
        self.dont_repeat()
        if bool(argument) != self.usage.endswith("EXPRESSION") and "[" not in self.usage:
            raise gdb.GdbError(f"Usage: {self.usage}")
        try:
            for line in self.lines(argument):
                gdb.write(line + "\n")
        except gdb.error as error:  # Only a GdbError is shown without Python's trimmings.
            raise gdb.GdbError(str(error)) from error


class _Destructors(_Report):
    """List the pending static destructors and exit handlers, in the order that they will run."""

    usage = "tenure destructors"

    def lines(self, _argument: str) -> Iterable[str]:
        return destructors.pending()


class _Heap(_Report):
    """Draw the collected heap, and count its objects by type and generation."""

    usage = "tenure heap"

    def lines(self, _argument: str) -> Iterable[str]:
        return drawing.draw(Heap())


def _address(value: gdb.Value) -> int:
    if value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        value = value.referenced_value()
    if handles.kind_of(value.type):
        return handles.target_address(value)
    code = value.type.strip_typedefs().code
    if code == gdb.TYPE_CODE_PTR or (code == gdb.TYPE_CODE_INT and value.address is None):
        return int(value)
    if value.address is None:
        raise gdb.GdbError("That is neither an object nor a pointer to one.")
    return int(value.address)


def _object(heap: Heap, expression: str) -> Object:
    address = _address(gdb.parse_and_eval(expression))
    if address == 0:
        raise gdb.GdbError(f"{expression} is null.")
    item = heap.object_at(address)
    if item is None:
        raise gdb.GdbError(f"{address:#x} is not in an object of the collected heap.")
    return item


class _Why(_Report):
    """Show the path from a root that keeps an object alive, and the raw pointers to it.
Usage: tenure why EXPRESSION
EXPRESSION is a Pointer, WeakPointer or Pin, an object or part of one, or an address."""

    usage = "tenure why EXPRESSION"

    def lines(self, argument: str) -> Iterable[str]:
        heap = Heap()
        item = _object(heap, argument)
        verdict, *path = reachability.explain(heap, item)
        return [verdict, *holding.raw_pointers_to(heap, item), *path]


class _Held(_Report):
    """Show all that holds an object in place, or list the objects that cannot move.
Usage: tenure held [EXPRESSION]
EXPRESSION is as for `tenure why`."""

    usage = "tenure held [EXPRESSION]"

    def lines(self, argument: str) -> Iterable[str]:
        heap = Heap()
        return holding.explain(heap, _object(heap, argument) if argument else None)


def register() -> None:
    for command in (_Tenure, _Destructors, _Heap, _Why, _Held):
        command()
