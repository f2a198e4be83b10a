"""What one Thumb instruction does to registers, flags and the stack.

It knows the instructions that build addresses and test guards. Any other leaves its results
unknown.
"""

import operator
import re
from dataclasses import dataclass

from .program import Program
from .thumb import LR, PC, REGISTERS, SP, Instruction, register_list
from .values import UNKNOWN, Operation, Split, Value, assume, candidates, compute, join, split

N, Z, C, V = FLAGS = range(16, 20)

# Stand-ins from the system region, where no image has code or data.
STACK = range(0xE8000000, 0xEA000000)
RETURN_ADDRESS = 0xEA000001

CONDITIONS: dict[str, tuple[Operation, list[int]]] = {
    "eq": (bool, [Z]), "ne": (operator.not_, [Z]), "cs": (bool, [C]), "cc": (operator.not_, [C]),
    "mi": (bool, [N]), "pl": (operator.not_, [N]), "vs": (bool, [V]), "vc": (operator.not_, [V]),
    "hi": (operator.gt, [C, Z]), "ls": (operator.le, [C, Z]),
    "ge": (operator.eq, [N, V]), "lt": (operator.ne, [N, V]),
    "gt": (lambda n, v, z: n == v and not z, [N, V, Z]),
    "le": (lambda n, v, z: n != v or z, [N, V, Z])}

SHIFTS: dict[str, Operation] = {
    "lsl": lambda a, n: a << (n & 0xFF), "lsr": lambda a, n: a >> (n & 0xFF),
    "asr": lambda a, n: _signed(a) >> (n & 0xFF)}
UNARY: dict[str, Operation] = {
    "mov": int, "movw": int, "mvn": operator.invert, "clz": lambda a: 32 - a.bit_length(),
    "uxtb": lambda a: a & 0xFF, "uxth": lambda a: a & 0xFFFF,
    "sxtb": lambda a: (a & 0xFF ^ 128) - 128}
BINARY: dict[str, Operation] = {
    **SHIFTS, "and": operator.and_, "tst": operator.and_, "eor": operator.xor, "teq": operator.xor,
    "orr": operator.or_, "bic": lambda a, b: a & ~b, "movt": lambda a, b: b << 16 | a & 0xFFFF}
# Each is `a + b + carry`: whether it inverts a and b, and its carry, with None for the flag.
SUMS = {"add": (0, 0, 0), "addw": (0, 0, 0), "cmn": (0, 0, 0), "adc": (0, 0, None),
        "sub": (0, 1, 1), "subw": (0, 1, 1), "cmp": (0, 1, 1), "sbc": (0, 1, None),
        "rsb": (1, 0, 1), "neg": (1, 0, 1)}
COMPARISONS = {"cmp", "cmn", "tst", "teq"}

TRANSFER = re.compile(r"(v?)(ld|st)[ral](ex)?(s?[bh]|d)?t?")
MULTIPLE = re.compile(r"(v?)(?:(ld|st)m(ia|db)?|(push|pop))")
TWO_RESULTS = re.compile(r"[su]m(ul|la|aa|ls)l|vmov")


def _signed(value: int) -> int:
    return (value ^ 1 << 31) - (1 << 31)


@dataclass
class State:
    registers: list[Value]  # Then the flags.
    stack: dict[int, Value]  # Shared between states, so never changed in place.

    @staticmethod
    def on_entry() -> "State":
        state = State([UNKNOWN] * FLAGS.stop, {})
        state.registers[SP] = STACK[len(STACK) // 2]
        state.registers[LR] = RETURN_ADDRESS
        return state

    def copy(self) -> "State":
        return State(self.registers.copy(), self.stack)

    def holds(self, condition: str) -> Value:
        test, flags = CONDITIONS[condition]
        return compute(test, *(self.registers[flag] for flag in flags))

    def assuming_clear(self, guard: int) -> "State":
        """The flags stay as they are, for the rest of an IT block."""
        known = [assume(value, guard, clear=True) for value in self.registers[:N]]
        return State(known + self.registers[N:], self.stack)


class Machine:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.guards = {s.address: s for s in program.image.symbols if s.name.startswith("_ZGV")}
        self.accessed: set[int] = set()  # Constant addresses of loads and stores, off the stack.
        self.stored: set[int] = set()  # Constants that were stored there, or who knows where.
        self.obscured: set[int] = set()  # Those mixed with an unknown, or stacked but not pushed.
        self.guard_stores: set[tuple[int, int]] = set()  # An instruction's address, and the guard.
        self._instruction = Instruction(0, "nop", None, [], None)

    def join(self, left: State, right: State) -> State:
        """Remembers the functions that a value may point to, so that no call is lost."""
        keep = self._program.pointed_at
        stack = left.stack
        if stack != right.stack:
            stack = {slot: value for slot in stack.keys() | right.stack.keys() if UNKNOWN != (
                value := join(stack.get(slot, UNKNOWN), right.stack.get(slot, UNKNOWN), keep))}
        return State([join(a, b, keep) for a, b in zip(left.registers, right.registers)], stack)

    def hold_different_guards(self, left: State, right: State) -> bool:
        """Whether joining them would forget which guard a register is about."""
        for pair in zip(left.registers, right.registers):
            if pair[0] != pair[1]:
                guards = {value.guard if isinstance(value, Split) else value for value in pair}
                if len(guards) == 2 and self.guards.keys() >= guards:
                    return True
        return False

    def after_call(self, before: State) -> State:
        """Registers that a callee may change are read again only if the compiler knows that it did
        not, as with the `this` that a constructor returns, or if they hold its result."""
        state = before.copy()
        result, second = state.registers[:2]
        if not isinstance(result, int) or self._program.pointed_at(result):
            state.registers[0] = UNKNOWN
        if isinstance(second, Split):
            state.registers[1] = UNKNOWN
        for register in (LR, *FLAGS):
            state.registers[register] = UNKNOWN
        return state

    def step(self, before: State, instruction: Instruction) -> State:
        """Runs an instruction that does not branch, if its condition holds."""
        after = self.execute(before, instruction)
        if instruction.condition is None:
            return after
        merged = self.join(before, after)
        holds = before.holds(instruction.condition)
        if isinstance(holds, Split) and None not in holds:
            for index, (old, new) in enumerate(zip(before.registers, after.registers)):
                if old != new:
                    merged.registers[index] = split(
                        holds.guard, assume(new if holds.if_clear else old, holds.guard, True),
                        assume(new if holds.if_set else old, holds.guard, False))
        return merged

    def execute(self, before: State, instruction: Instruction) -> State:
        """Runs it whatever its condition. A jump's destination is left in PC."""
        state = before.copy()
        self._instruction = instruction
        name, operands = instruction.name, instruction.operands
        # With an immediate offset, PC reads as aligned.
        immediate = bool(operands) and (operands[-1].startswith("#") or name.startswith("ld"))
        state.registers[PC] = instruction.address + 4 & (~3 if immediate else ~0)
        if match := TRANSFER.fullmatch(name):
            self._transfer(state, operands, *match.groups())
        elif match := MULTIPLE.fullmatch(name):
            self._transfer_multiple(state, operands, *match.groups())
        else:
            if not _calculate(state, name, operands):
                self._forget_results(state, name, operands)
            if name not in COMPARISONS and operands and _value(state, operands[0]) == UNKNOWN:
                sources = operands[1:] if operands[2:] or name.startswith("mov") else operands
                self.obscured.update(*(candidates(_value(before, source)) for source in sources))
        return state

    def _forget_results(self, state: State, name: str, operands: list[str]) -> None:
        result = UNKNOWN
        if name == "csel":
            result = join(_value(state, operands[1]), _value(state, operands[2]),
                          self._program.pointed_at)
        for operand in operands[:2 if TWO_RESULTS.match(name) else 1]:
            if operand in REGISTERS:
                state.registers[REGISTERS[operand]] = result
        if name.endswith("s") or name == "msr":
            state.registers[N:] = [UNKNOWN] * len(FLAGS)

    def _transfer(self, state: State, operands: list[str], vector: str, direction: str,
                  exclusive: str | None, width: str | None) -> None:
        place = next(index for index, operand in enumerate(operands) if operand.startswith("["))
        base, *offset = operands[place].strip("[]!").split(", ")
        address = compute(operator.add, _value(state, base), _shifted(state, offset or ["#0"]))
        if operands[place].endswith("!"):
            state.registers[REGISTERS[base]] = address
        elif operands[place + 1:]:
            state.registers[REGISTERS[base]] = compute(operator.add, address,
                                                       _value(state, operands[-1]))
        data = operands[:place]
        if exclusive and direction == "st":
            state.registers[REGISTERS[data.pop(0)]] = UNKNOWN
        if vector and data[0].startswith("d"):
            data *= 2
        self._move(state, direction == "ld", data, address, whole=width in (None, "d"))

    def _transfer_multiple(self, state: State, operands: list[str], vector: str,
                           direction: str | None, order: str | None, stack: str | None) -> None:
        base = "sp!" if stack else operands[0]
        data = register_list(operands[-1])
        if vector and data[0].startswith("d"):
            data *= 2
        start = _value(state, base.rstrip("!"))
        downward = order == "db" or stack == "push"
        end = compute(operator.add, start, -4 * len(data) if downward else 4 * len(data))
        if base.endswith("!"):
            state.registers[REGISTERS[base[:-1]]] = end
        self._move(state, direction == "ld" or stack == "pop", data, end if downward else start)

    def _move(self, state: State, load: bool, data: list[str], start: Value,
              whole: bool = True) -> None:
        for index, name in enumerate(data):
            address = start + 4 * index if isinstance(start, int) else None
            if address is not None and address not in STACK:
                self.accessed.add(address)
            if load and name in REGISTERS:
                state.registers[REGISTERS[name]] = self._load(state, address, whole)
            elif not load:
                self._store(state, address, _value(state, name) if whole else UNKNOWN)

    def _store(self, state: State, address: int | None, value: Value) -> None:
        if address is None or address not in STACK:
            self.stored |= candidates(value)
            if address is not None and address in self.guards:
                self.guard_stores.add((self._instruction.address, address))
            return
        if self._instruction.name != "push" and self._instruction.operands[0] != "sp!":
            self.obscured |= candidates(value)
        if value != state.stack.get(address & ~3, UNKNOWN):
            state.stack = {**state.stack, address & ~3: value}

    def _load(self, state: State, address: int | None, whole: bool) -> Value:
        if address in self.guards:
            return Split(address or 0, 0, 1)
        if address is None or not whole:
            return UNKNOWN
        if address in STACK:
            return state.stack.get(address, UNKNOWN)
        section = self._program.image.section_at(address)
        function = self._program.containing(address)
        if section and (not section.writable or section.name == ".got"
                        or (function and address in function.literals)):
            return self._program.image.word(address)
        return UNKNOWN


def _value(state: State, operand: str) -> Value:
    if operand in REGISTERS:
        return state.registers[REGISTERS[operand]]
    return int(operand[1:]) & 0xFFFFFFFF if re.fullmatch(r"#-?\d+", operand) else UNKNOWN


def _shifted(state: State, operands: list[str]) -> Value:
    """The value of `r1` or `r1, lsl #2`."""
    if len(operands) == 1:
        return _value(state, operands[0])
    shift, _, amount = operands[1].partition(" ")
    if shift not in SHIFTS:
        return UNKNOWN
    return compute(SHIFTS[shift], _value(state, operands[0]), _value(state, amount))


def _as_mask(value: Value, other: Value) -> Value:
    """Only a compiler reads a guard, and only for bit 0. It may take the 1 from a register that it
    knows more about than the audit does, such as that of `case 1`."""
    is_guard = isinstance(other, Split) and (other.if_clear, other.if_set) == (0, 1)
    return 1 if is_guard and not isinstance(value, Split) else value


def _calculate(state: State, name: str, operands: list[str]) -> bool:
    """Runs a data-processing instruction, or gives false if it is not a known one."""
    sets_flags = name in COMPARISONS or name.endswith("s")
    name = name.removesuffix("s")
    if name == "ubfx":
        state.registers[REGISTERS[operands[0]]] = compute(
            lambda a, low, width: a >> low & (1 << width) - 1,
            *(_value(state, operand) for operand in operands[1:]))
        return True
    if name not in UNARY and name not in BINARY and name not in SUMS:
        return False

    if name == "neg":
        operands = [*operands, "#0"]
    last = -2 if " " in operands[-1] or operands[-1] == "rrx" else -1
    left, right = _value(state, operands[last - 1]), _shifted(state, operands[last:])
    carry = overflow = UNKNOWN
    if name in SUMS:
        invert_left, invert_right, carry_in = SUMS[name]
        terms = (compute(operator.invert, left) if invert_left else left,
                 compute(operator.invert, right) if invert_right else right,
                 state.registers[C] if carry_in is None else carry_in)
        result = compute(lambda a, b, c: a + b + c, *terms)
        if sets_flags:
            carry = compute(lambda a, b, c: a + b + c >> 32, *terms)
            overflow = compute(lambda a, b, c: not -2**31 <= _signed(a) + _signed(b) + c < 2**31,
                               *terms)
    elif name in BINARY:
        if name in ("and", "tst"):
            left, right = _as_mask(left, right), _as_mask(right, left)
        result = compute(BINARY[name], left, right)
    else:
        result = right if name == "mov" else compute(UNARY[name], right)
        if name == "mov" and last == -1 and (operands[-1] in REGISTERS or right in range(256)):
            carry = state.registers[C]

    if name not in COMPARISONS:
        state.registers[REGISTERS[operands[0]]] = result
    if sets_flags:
        state.registers[N:] = [compute(lambda a: a >> 31, result), compute(operator.not_, result),
                               carry, overflow]
    return True
