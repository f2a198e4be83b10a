"""The image's functions, and what each refers to."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cache, cached_property

from . import InputError, thumb
from .binutils import Binutils
from .image import Image, Symbol

LABEL = re.compile(r"\n([0-9a-f]{8}) <.*>:\n")
BRANCH = re.compile(r"\t(?:cbn?z\tr\d, )?([0-9a-f]+) <")
LITERAL = re.compile(r"\[pc[^\n\]]*\]\t[@;] \(?([0-9a-f]+)")
HALF = re.compile(r"\tmov([wt])\w*\t(\w+), #(\d+)")
BYTE = re.compile(r"\t(movs|lsls|adds)\t(r\d), (?:\2, )?#(\d+)")
PC_RELATIVE = re.compile(r"\tldr\S*\t(\w+), \[pc[^\n\]]*\]\t[@;] \(?([0-9a-f]+)"
                         r"|([0-9a-f]+):\tadd\t(\w+), pc")
INDIRECT = re.compile(r"\tblx|\tbx\w*\tr")
PADDING = re.compile(r"^ *([0-9a-f]+):\tbmi\.n\t.*", re.M)
RETURN = re.compile(r"pc\}|\tbx|\tpc, ")

VENEER = re.compile(r"__.+_veneer$|__(Thumb|ARM)\w+Thunk_")
# These end in what looks like a return.
NEVER_RETURN = {"_Unwind_Resume", "__cxa_end_cleanup", "longjmp", "_exit"}


@dataclass(eq=False)
class Function:
    start: int
    end: int
    names: list[str]  # More than one for aliases, and for code that the linker folded.
    listing: str = field(repr=False)
    is_label: bool  # Only a stretch of assembly, between two labels.

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def outlined(self) -> bool:
        """Whether clang cut it out of other functions, so that it follows no calling convention."""
        return any(name.startswith("OUTLINED_FUNCTION_") for name in self.names)

    @cached_property
    def instructions(self) -> dict[int, thumb.Instruction]:
        return {instruction.address: instruction for instruction in thumb.parse(self.listing)}

    @cached_property
    def following(self) -> dict[int, int]:
        """The address of the next instruction after each, which may be beyond some data."""
        addresses = list(self.instructions)
        return dict(zip(addresses, addresses[1:]))

    @cached_property
    def branches(self) -> set[int]:
        return {int(target, 16) for target in BRANCH.findall(self.listing)}

    @cached_property
    def literals(self) -> set[int]:
        return {int(address, 16) for address in LITERAL.findall(self.listing)}

    def may_build(self, value: int) -> bool:
        """Whether it has the last piece of a constant that is put together from immediates."""
        if re.search(rf"\tmovw\w*\t\w+, #{value & 0xFFFF}\b", self.listing):
            return True
        return ("\tblx\t" in self.listing and f", #{value & 0xFF}" in self.listing
                and re.search(r"\tlsls\t(\w+), \1, #8\n.*\tadds\t\1, #", self.listing) is not None)


class Program:
    def __init__(self, image: Image, binutils: Binutils) -> None:
        self.image = image
        self.functions = {function.start: function for function in _functions(image, binutils)}
        self._starts = sorted(self.functions)
        self._returns: dict[Function, bool] = {}
        self.constants = cache(self._find_constants)

        self.startup_slots = image.table("preinit_array") | image.table("init_array")
        if not self.functions.keys() >= set(self.startup_slots.values()):
            raise InputError("stripped of local symbols: audit the image before they are removed")

    def named(self, name: str) -> Function | None:
        function = self.functions.get(self.image.addresses.get(name, -1))
        return function if function and name in function.names else None

    def containing(self, address: int) -> Function | None:
        index = bisect_right(self._starts, address) - 1
        function = self.functions[self._starts[index]] if index >= 0 else None
        return function if function and address < function.end else None

    def pointed_at(self, value: int) -> Function | None:
        return self.functions.get(value - 1) if value & 1 else None

    def behind_veneer(self, function: Function) -> Function:
        """The function that a linker's long-branch stub leads to, or else the function itself."""
        if VENEER.match(function.name):
            return next(iter(self.called_by(function) | self.held_by(function)), function)
        return function

    def _find_constants(self, function: Function) -> set[int]:
        """The 32-bit values that it loads."""
        values = {self.image.word(address) for address in function.literals}
        low_halves: dict[str, int] = {}
        for half, register, value in HALF.findall(function.listing):
            if half == "w":
                low_halves[register] = int(value)
            elif register in low_halves:
                values.add(int(value) << 16 | low_halves[register])
        if ", #8\n" in function.listing:
            values.update(_built_from_bytes(function))
        if ", pc\n" in function.listing:
            values.update(self._position_independent(function))
        return values

    def _position_independent(self, function: Function) -> Iterator[int]:
        offsets = {}
        for loaded, literal, address, added in PC_RELATIVE.findall(function.listing):
            if loaded:
                offsets[loaded] = self.image.word(int(literal, 16))
            elif added in offsets:
                yield offsets[added] + int(address, 16) + 4 & 0xFFFFFFFF

    def called_by(self, function: Function) -> set[Function]:
        outside = (t for t in function.branches if not function.start <= t < function.end)
        return {callee for callee in map(self.containing, outside) if callee}

    def held_by(self, function: Function) -> set[Function]:
        """The functions whose addresses it loads, to call them or to pass them on."""
        return {held for held in map(self.pointed_at, self.constants(function)) if held}

    def users(self, function: Function) -> set[Function]:
        """Every function that may call it or load its address, through any veneer."""
        direct = self._referrers[function] | {
            other for other in self._builders if other.may_build(function.start + 1)}
        if function.start in function.branches and any(
                i.name == "bl" and i.target == function.start
                for i in function.instructions.values()):
            direct.add(function)
        veneers = {user for user in direct if VENEER.match(user.name)}
        return (direct - veneers).union(*map(self.users, veneers))

    def runs_into(self, function: Function) -> Function | None:
        """The next stretch of assembly, unless this one ends in a jump."""
        following = self.functions.get(function.end)
        if following is None or not following.is_label or not function.instructions:
            return None
        *_, last = function.instructions.values()
        jumps = not last.condition and (last.name in ("b", "bx") or "pc}" in "".join(last.operands))
        return None if jumps or function.end - last.address > 4 else following

    def may_call(self, function: Function, targets: Set[Function]) -> bool:
        """Whether it is one of them, or could come to one by calls of any depth."""
        pending, seen = [function], {function}
        while pending and targets:
            caller = pending.pop()
            if caller in targets or INDIRECT.search(caller.listing):
                return True
            pending += self.called_by(caller) - seen
            seen.update(pending)
        return False

    def walkers(self, table: str) -> set[Function]:
        """The functions that call each entry of `init_array` or `fini_array`."""
        bounds = {self.image.addresses.get(f"__{table}_{edge}", -1) for edge in ("start", "end")}
        return {f for f in self.functions.values() if f"__libc_{table}" in f.names or (
            len(bounds) == 2 and "\tblx" in f.listing and bounds <= self.constants(f))}

    def pointers_to(self, function: Function) -> list[int]:
        """The addresses of data words that equal its address."""
        return self._data_pointers.get(function.start + 1, [])

    def returns(self, function: Function) -> bool:
        """False only if it certainly never does."""
        if function not in self._returns:
            self._returns[function] = True  # The answer for a cycle of tail calls.
            self._returns[function] = NEVER_RETURN.isdisjoint(function.names) and (
                RETURN.search(function.listing) is not None or self._leaves(function))
        return self._returns[function]

    def _leaves(self, function: Function) -> bool:
        body = [i for i in function.instructions.values() if i.name != "nop"]
        if not body or body[-1].name not in ("b", "bl", "blx", "udf", "bkpt") or body[-1].condition:
            return True
        exits = (self.containing(i.target) for i in body if i.target is not None and i.name != "bl")
        return any(to is None or (to is not function and self.returns(to)) for to in exits)

    @cached_property
    def _referrers(self) -> defaultdict[Function, set[Function]]:
        referrers = defaultdict(set)
        for function in self.functions.values():
            for other in self.called_by(function) | self.held_by(function):
                referrers[other].add(function)
        return referrers

    @cached_property
    def _builders(self) -> list[Function]:
        """Those that could call an address which `constants` misses."""
        return [f for f in self.functions.values()
                if (f.outlined or INDIRECT.search(f.listing))
                and ("\tmovw" in f.listing or ", #8\n" in f.listing)]

    @cached_property
    def _data_pointers(self) -> dict[int, list[int]]:
        wanted = {start + 1 for start in self.functions}
        pointers = defaultdict(list)
        for section in self.image.sections:
            if section.name.startswith((".ARM.exidx", ".ARM.extab")):  # Offsets and opcodes.
                continue
            for address, word in self.image.words(section.start, section.end):
                if word in wanted and not self._in_code(address):
                    pointers[word].append(address)
        return pointers

    def _in_code(self, address: int) -> bool:
        function = self.containing(address)
        return function is not None and (address in function.literals or any(
            f"{start:x}:\t" in function.listing and f"{start:x}:\t.word" not in function.listing
            for start in (address, address + 2)))


def _built_from_bytes(function: Function) -> Iterator[int]:
    """Cortex-M0 code without literals shifts an address into a register, a byte at a time."""
    partial: dict[str, tuple[int, int]] = {}
    for name, register, text in BYTE.findall(function.listing):
        value, shifts = partial.pop(register, (0, -4))
        if name == "movs":
            partial[register] = int(text), 0
        elif name == "lsls" and text == "8":
            partial[register] = value << 8, shifts + 1
        elif name == "adds" and shifts == 3:
            yield value + int(text)
        elif name == "adds":
            partial[register] = value + int(text), shifts


def _functions(image: Image, binutils: Binutils) -> Iterator[Function]:
    """Cuts the disassembly at every label that is not inside a function."""
    at: defaultdict[int, list[Symbol]] = defaultdict(list)
    for symbol in image.symbols:
        at[symbol.address].append(symbol)
    starts = [symbol.address for symbol in image.symbols if symbol.kind == "FUNC"]
    sections = [section for section in image.sections if section.data and (
        section.executable or any(section.start <= start < section.end for start in starts))]
    pieces = LABEL.split(binutils.disassemble([section.name for section in sections]))
    labels = [int(label, 16) for label in pieces[1::2]]

    function = None
    sized_end = 0
    for start, next_start, listing in zip(labels, [*labels[1:], 0], pieces[2::2]):
        section = image.section_at(start)
        end = section.end if section else start
        end = next_start if start < next_start < end else end
        symbols = [symbol for symbol in at[start] if symbol.kind == "FUNC"]
        if function and not symbols and function.start < start < sized_end:
            function.listing += listing
            function.end = end
        elif symbols or (not image.object_at(start) and thumb.LINE.search(listing)):
            if function:
                yield function
            names = [symbol.name for symbol in symbols or at[start]] or [hex(start)]
            sized_end = start + max((symbol.size for symbol in symbols), default=0)
            function = Function(start, end, names,
                                _without_padding(listing, sized_end if sized_end > start else end),
                                is_label=not symbols)
    if function:
        yield function


def _without_padding(listing: str, end: int) -> str:
    """lld fills the gap after a function with bytes that read as a branch."""
    if "\tbmi.n\t" not in listing:
        return listing
    return PADDING.sub(lambda line: "" if int(line[1], 16) >= end else line[0], listing)
