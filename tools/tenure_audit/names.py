"""Turns addresses into the names and lines of the source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from . import declarations
from .binutils import Binutils
from .flow import Flow, Unfollowable
from .image import Symbol
from .program import Function, Program
from .registrations import Static
from .unwind_tables import UnwindTables

# What optimisers add to a symbol: `.lto_priv.0`, `.constprop.1`, `.llvm.123` and so on.
SUFFIX = re.compile(r"(?<=.)\..*")
# A variable in the global namespace has no mangled name, although its guard does.
GUARD_OF_GLOBAL = re.compile(r"_ZGV(\d+)(\w+)")
SOURCE_LINE = re.compile(r"([^?].*):([1-9]\d*)( \(discriminator \d+\))?")


@dataclass
class Name:
    """Holds a mangled name and no line until `Namer.resolve`."""

    name: str
    file: str | None = None
    line: int | None = None


def functions_called(symbols: Sequence[str], program: Program,
                     binutils: Binutils) -> dict[str, set[Function]]:
    """For each name: mangled, or as the report prints it, or without its parameters."""
    if not symbols:
        return {}
    pairs = [(SUFFIX.sub("", name), f) for f in program.functions.values() for name in f.names]
    mangled = [name for name, _ in pairs]
    spellings = list(zip(mangled, binutils.demangle(mangled),
                         binutils.demangle(mangled, "--no-params")))
    return {symbol: {function for (_, function), names in zip(pairs, spellings) if symbol in names}
            for symbol in symbols}


class Namer:
    """Collects names, so that binutils are called once for all of them."""

    def __init__(self, program: Program, unwind: UnwindTables) -> None:
        self._program = program
        self._unwind = unwind
        self._pending: list[tuple[Name, list[int]]] = []
        self._unnamed: list[Name] = []

    def symbol(self, mangled: str, *addresses: int) -> Name:
        """Its line is that of the first of the addresses to have one."""
        name = Name(SUFFIX.sub("", mangled))
        if name.name.startswith("_ZGR"):  # c++filt knows only an older mangling of temporaries.
            name.name = name.name.removesuffix("_")
        self._pending.append((name, list(addresses)))
        return name

    def place(self, address: int) -> Name:
        """The function or object that an address is in, with the line of that address."""
        image = self._program.image
        holder = image.object_at(address) or self._program.containing(address)
        return self.symbol(holder.name if holder else hex(address), address)

    def guarded_by(self, guard: Symbol) -> Name:
        name = _guarded_name(guard)
        return self.symbol(name, self._program.image.addresses.get(name, guard.address))

    def static(self, static: Static) -> Name:
        image = self._program.image
        variable = image.object_at(static.object) if static.object else None
        if variable is None and (name := self._name_in_helpers(static)):
            address = [image.addresses[name]] if name in image.addresses else []
            return self.symbol(name, *address, static.site)
        if variable is None and static.destructor:
            variable = self._destroyed_by(static.destructor)
        if variable:
            return self.symbol(variable.name, variable.address, static.site)
        unnamed = self.symbol(static.destructor.name if static.destructor else "?", static.site)
        self._unnamed.append(unnamed)
        return unnamed

    def _name_in_helpers(self, static: Static) -> str | None:
        """An array is registered with a null object, and an unused object may have no symbol. Its
        guard still has its name, as does the stub that clang gives to `atexit`."""
        guard = self._program.image.object_at(static.guard) if static.guard else None
        if guard:
            return _guarded_name(guard)
        stub = static.destructor
        if stub and len(stub.names) == 1 and stub.name.startswith("__dtor_"):
            return stub.name.removeprefix("__dtor_")
        return None

    def variables_used_by(self, function: Function) -> dict[Symbol, int]:
        """The variables that it passes as `this` or accesses, each with the furthest offset."""
        parts = {callee for callee in self._program.called_by(function)
                 | self._program.held_by(function) if "__static_initialization_" in callee.name}
        try:
            flow = Flow(self._program, self._unwind, function, parts)
        except Unfollowable:
            return {}
        used: dict[Symbol, int] = {}
        for address in sorted(flow.machine.accessed | flow.first_arguments):
            variable = self._program.image.object_at(address)
            section = self._program.image.section_at(address)
            if variable and section and section.writable and address not in flow.machine.guards:
                used[variable] = address - variable.address
        return used

    def _destroyed_by(self, stub: Function) -> Symbol | None:
        """The variable that a compiler's stub destroys. For an array, it starts at the far end."""
        used = self.variables_used_by(stub)
        arrays = [variable for variable, offset in used.items() if 2 * offset >= variable.size]
        return arrays[0] if len(arrays) == 1 else None

    def resolve(self, binutils: Binutils) -> None:
        lines = self._lines(binutils, {a for _, options in self._pending for a in options})
        readable = binutils.demangle([name.name for name, _ in self._pending])
        for (name, options), text in zip(self._pending, readable):
            name.name = text
            name.file, name.line = next((lines[a] for a in options if a in lines), (None, None))
        for name in self._unnamed:
            name.name = f"(an object destroyed by {name.name})"

    def _lines(self, binutils: Binutils, addresses: set[int]) -> dict[int, declarations.Line]:
        image = self._program.image
        variables = set(filter(image.object_at, addresses))
        code = sorted(addresses - variables)
        matches = map(SOURCE_LINE.fullmatch, binutils.source_lines(code))
        lines = {a: (match[1], int(match[2])) for a, match in zip(code, matches) if match}
        return lines | declarations.find(image, binutils, variables)


def _guarded_name(guard: Symbol) -> str:
    plain = GUARD_OF_GLOBAL.fullmatch(guard.name)
    if plain and int(plain[1]) == len(plain[2]):
        return plain[2]
    return guard.name.replace("_ZGV", "_Z", 1)
