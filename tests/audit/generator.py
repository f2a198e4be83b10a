"""Writes random programs in which every static has a destructor and is reached."""

import random
import re
from collections.abc import Callable
from pathlib import Path

# Each is constructed from an int, or from nothing. They differ in what an optimiser can see.
TYPES = ["Opaque", "Inline", "Virtual", "Constant", "Branching", "Looping", "Empty"]

HEADER = """\
#pragma once
extern volatile int sink;
[[noreturn]] void Die(int);
struct Opaque { Opaque(int = 0); ~Opaque(); int id; };
struct Inline { Inline(int n = 0) : id(n + sink) {} ~Inline() { sink = id; } int id; };
struct Virtual { Virtual(int n = 0) : id(n) {} virtual ~Virtual() { sink = id; } int id; };
struct Constant { constexpr Constant(int n = 0) : id(n) {} ~Constant(); int id; };
struct Branching {
  Branching(int n = 0) : id(n) { if (sink == -1) Die(n); if (sink & 1) id = Opaque(n).id; }
  ~Branching() { sink = id; }
  int id;
};
struct Looping {
  Looping(int n = 0) : id(n) { for (int i = sink & 3; i > 0; --i) id += sink; }
  ~Looping() { sink = id; }
  int id;
};
struct Empty { Empty(int = 0) {} ~Empty() { sink = 1; } static constexpr int id = 0; };
"""

MAIN = """\
#include "board.hpp"
#include "tenure/atexit.hpp"
TENURE_ATEXIT_POOL(500);
volatile int sink;
void Die(int status) { board::Exit(status); }
Opaque::Opaque(int n) : id(n) {}
Opaque::~Opaque() { sink = id; }
Constant::~Constant() { sink = id; }
void RunOther();
int main() {
  for (int pass = 0; pass < 2; ++pass) Run(), RunOther();
  board::Print(tenure::GetAtexitStats().peak);
}
"""


class Program:
    """Two source files and a header. Every static is named `s<number>`."""

    def __init__(self, seed: int, pieces: int = 16) -> None:
        self._random = random.Random(seed)
        self._header: list[str] = []
        self._definitions: list[list[str]] = [[], []]
        self._uses: list[list[str]] = [[], []]
        self._numbers = iter(range(1, 100_000))
        self.statics: list[str] = []  # One for each entry.
        self.global_arrays: set[str] = set()

        kinds: list[Callable[[int], None]] = [
            self._globals, self._prioritised, self._array, self._temporary, self._template_member,
            self._inline_variable, self._local, self._inlined_local, self._template_local,
            self._switch, self._sequence, self._nested, self._local_temporaries, self._in_loop,
            self._behind_pointer, self._without_destructor]
        chosen = kinds + self._random.choices(kinds, k=max(0, pieces - len(kinds)))
        for kind in self._random.sample(chosen, pieces):
            kind(self._random.randrange(2))

    @property
    def locals(self) -> set[str]:
        """The statics that are declared in a function."""
        lines = [*self._header, *self._definitions[0], *self._definitions[1]]
        return set(re.findall(r"\nstatic \w+ (s\d+)", "".join(lines)))

    def write(self, directory: Path) -> list[Path]:
        (directory / "shared.hpp").write_text(HEADER + "\n".join(self._header) + "\n")
        sources = [directory / "main.cpp", directory / "other.cpp"]
        for source, definitions, uses, run, end in zip(sources, self._definitions, self._uses,
                                                       ("Run", "RunOther"), (MAIN, "")):
            source.write_text("\n".join(
                ['#include "shared.hpp"', *definitions, f"void {run}() {{", *uses, "}", end]))
        return sources

    def _name(self, entries: int = 1) -> str:
        name = f"s{next(self._numbers)}"
        self.statics += [name] * entries
        return name

    def _type(self) -> str:
        return self._random.choice(TYPES)

    def _static(self, kind: str = "") -> str:
        """A local static and a use of it, on a line of their own."""
        name, kind = self._name(), kind or self._type()
        if self._random.random() < 0.25:
            return f"\nstatic {kind} {name}[3]; sink = {name}[sink & 1].id;\n"
        return f"\nstatic {kind} {name}; sink = {name}.id;\n"

    def _function(self, file: int, body: str, prefix: str = "") -> str:
        name = f"F{next(self._numbers)}"
        prefix = prefix or self._random.choice(["", "static", "[[gnu::noinline]]"])
        self._definitions[file].append(f"{prefix} void {name}(int n) {{ {body} }}")
        return name

    def _globals(self, file: int) -> None:
        """A run of one type is what clang outlines."""
        kind = self._type()
        for _ in range(self._random.choice([1, 2, 12])):
            linkage = self._random.choice(["", "static"])
            self._definitions[file].append(f"{linkage} {kind} {self._name()}(7);")

    def _prioritised(self, file: int) -> None:
        priority = self._random.randrange(200, 203)
        self._definitions[file].append(
            f"[[gnu::init_priority({priority})]] {self._type()} {self._name()};")

    def _array(self, file: int) -> None:
        name = self._name()
        self.global_arrays.add(name)
        shape = self._random.choice(["[1]", "[2]", "[100]", "[3][4]"])
        self._definitions[file].append(f"{self._type()} {name}{shape};")

    def _temporary(self, file: int) -> None:
        kind = self._type()
        self._definitions[file].append(f"const {kind}& {self._name()} = {kind}(1);")

    def _template_member(self, file: int) -> None:
        name, kind = self._name(entries=3), self._type()
        self._header += [f"template <int> struct T{name} {{ static {kind} {name}; }};",
                         f"template <int n> {kind} T{name}<n>::{name}(n);"]
        for user, instance in ((0, 0), (1, 0), (file, 1), (1 - file, 2)):
            self._uses[user].append(f"sink = (&T{name}<{instance}>::{name})[sink & 0].id;"
                                    f" asm(\"\" : : \"r\"(&T{name}<{instance}>::{name}));")

    def _inline_variable(self, file: int) -> None:
        name = self._name()
        self._header.append(f"inline {self._type()} {name}(2);")
        self._uses[file].append(f"asm(\"\" : : \"r\"(&{name}));")

    def _local(self, file: int) -> None:
        body = f"if (n < 0) Die(n); {self._static()}"
        self._uses[file].append(self._function(file, body) + "(1);")

    def _inlined_local(self, file: int) -> None:
        name = f"F{next(self._numbers)}"
        self._header.append(f"[[gnu::always_inline]] inline void {name}() {{ {self._static()} }}")
        for user in (file, file, 1 - file):
            self._uses[user].append(f"{name}();")

    def _template_local(self, file: int) -> None:
        name = self._name(entries=2)
        self._header.append(f"template <int n> int G{name}() {{\n"
                            f"static {self._type()} {name}(n); return {name}.id; }}")
        self._uses[file].append(f"sink = G{name}<1>() + G{name}<2>();")

    def _switch(self, file: int) -> None:
        """Cases of one type have tails that get merged."""
        kind = self._random.choice(["", self._type(), "Opaque"])
        cases = self._random.choice([2, 4, 9])
        body = "".join(f"case {case}: {{ {self._static(kind)} break; }}" for case in range(cases))
        name = self._function(file, f"switch (n) {{ {body} }}")
        self._uses[file].append(f"for (volatile int n = 0; n < {cases}; n = n + 1) {name}(n);")

    def _sequence(self, file: int) -> None:
        kind = self._type()
        body = "".join(self._static(kind) for _ in range(self._random.randrange(2, 6)))
        self._uses[file].append(self._function(file, body) + "(0);")

    def _nested(self, file: int) -> None:
        """A local static whose initialiser has one, which a global's initialiser also reaches."""
        inner = self._function(file, self._static(), "[[gnu::always_inline]] inline")
        outer = self._function(file, f"\nstatic {self._type()} {self._name()}(({inner}(0), n));\n")
        self._definitions[file].append(f"{self._type()} {self._name()}(({inner}(0), 1));")
        self._uses[file].append(f"{outer}(0);")

    def _local_temporaries(self, file: int) -> None:
        """Two entries behind one guard."""
        name, kind = self._name(entries=2), self._random.choice(["Opaque", "Inline"])
        body = (f"struct Pair {{ const {kind}& a; const {kind}& b; }};\n"
                f"static Pair {name}{{{kind}(n), {kind}(2)}}; sink = {name}.a.id;\n")
        self._uses[file].append(self._function(file, body) + "(0);")

    def _in_loop(self, file: int) -> None:
        odd, even = self._static(), self._static()
        body = f"for (; n > 0; --n) {{ if (n & 1) {{ {odd} }} else {{ {even} }} }}"
        self._uses[file].append(self._function(file, body) + "(4 + (sink & 1));")

    def _behind_pointer(self, file: int) -> None:
        name = self._function(file, self._static())
        self._definitions[file].append(f"void (*volatile p{name})(int) = {name};")
        self._uses[file].append(f"p{name}(0);")

    def _without_destructor(self, file: int) -> None:
        """A guard that must not be counted."""
        body = "static int plain = sink; sink = plain;"
        self._uses[file].append(self._function(file, body) + "(0);")
