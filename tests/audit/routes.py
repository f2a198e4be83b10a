"""Writes random programs whose own code registers as a compiler does, but with no guard.

Such code runs as often as it is reached. Each piece is one way to reach it, and its functions are
named `K<number>...`.
"""

import random
from pathlib import Path

HEADER = """\
#include <csetjmp>
#include "board.hpp"
#include "tenure/atexit.hpp"
TENURE_ATEXIT_POOL(500);
extern "C" int __cxa_atexit(void (*)(void*), void*, void*) noexcept;
extern "C" void* __dso_handle;
extern "C" void __libc_init_array();
#define APART [[gnu::noinline]]
#define REGISTER(n) (++objects[n], __cxa_atexit(Destroy, &objects[n], &__dso_handle))
using Action = void (*)();
struct Task { int id; Action action; };
struct Opaque { Opaque(int); ~Opaque(); int id; };
volatile int sink, three = 3;
int objects[100];
std::jmp_buf again;
void Destroy(void*) { sink = 1; }
APART Opaque::Opaque(int n) : id(n) { sink = n; }
APART Opaque::~Opaque() { sink = id; }
// True twice, and then false.
APART bool Again() { static volatile int calls; calls = (calls + 1) % three; return calls != 0; }
// Through a volatile, so that no optimiser makes the call direct.
APART void Repeat(Action action) { Action volatile hidden = action; do hidden(); while (Again()); }
APART void RepeatFifth(int a, int b, int c, int d, Action e) { sink = a + b + c + d; Repeat(e); }
APART void RepeatTask(Task* task) { Task* volatile hidden = task; Repeat(hidden->action); }
APART int MayJump() { if (Again()) std::longjmp(again, 1); return 0; }
#ifdef __cpp_exceptions
APART int MayThrow() { if (Again()) throw 1; return 0; }
#endif
"""

# In each, `@` stands for the piece's name and `#` for its number. `@Add` registers, and `main`
# calls `@Run` once.
BOUNDED = {
    "once": "void @Run() { @Add(); }",
    "twice": "void @Run() { @Add(); sink = 2; @Add(); }",
    "either": "void @Run() { if (three == 3) @Add(); else { sink = 1; @Add(); sink = 2; } }",
    "nested": "APART void @Both() { @Add(); @Add(); } void @Run() { @Both(); @Both(); }",
    "global": "int @global = (@Add(), 1); void @Run() { @Add(); }",
    "guarded": "APART void @Use() { static int once = (@Add(), @Add(), sink); sink = once; }\n"
               "void @Run() { Repeat(@Use); }",
    "after a loop": "void @Run() { while (Again()) sink = 1; @Add(); }",
    "other constructor": "[[gnu::constructor(#01)]] void @Early() { @Add(); } void @Run() {}",
}
UNBOUNDED = {
    "loop": "APART void @Run() { do @Add(); while (Again()); }",
    "caller in a loop": "APART void @Step() { sink = 1; @Add(); sink = 2; }\n"
                        "APART void @Run() { do @Step(); while (Again()); }",
    "recursion": "APART void @Run() { @Add(); if (Again()) @Run(); sink = 1; }",
    "mutual recursion": "void @Run(); APART void @Back() { if (Again()) @Run(); sink = 1; }\n"
                        "APART void @Run() { @Add(); @Back(); sink = 2; }",
    "argument": "APART void @Run() { @Add(); Repeat(@Add); }",
    "argument on the stack":
        "APART void @Run() { @Add(); RepeatFifth(sink, sink, sink, sink, @Add); }",
    "field of a local": "APART void @Run() { @Add(); Task task{#, @Add}; RepeatTask(&task); }",
    "result": "APART Action @Get() { @Add(); return three == 3 ? @Add : nullptr; }\n"
              "APART void @Run() { Repeat(@Get()); }",
    "stored": "Action volatile @hook; APART void @Run() { @Add(); @hook = @Add; Repeat(@hook); }",
    "table": "Task @task{#, @Add}; APART void @Run() { @Add(); RepeatTask(&@task); }",
    "setjmp": "APART void @Run() { setjmp(again); @Add(); MayJump(); }",
    "initialiser that jumps":
        "APART void @Use() { static int once = (@Add(), MayJump()); sink = once; }\n"
        "APART void @Run() { setjmp(again); @Use(); }",
}
THROWING = {
    "retry": "APART void @Try() { @Add(); MayThrow(); sink = 1; }\n"
             "APART void @Run() { for (;;) try { return @Try(); } catch (int) {} }",
    "initialiser that throws":
        "APART void @Use() { static int once = (@Add(), MayThrow()); sink = once; }\n"
        "APART void @Run() { for (;;) try { return @Use(); } catch (int) {} }",
}
# These have an `@Add` of their own, which only start-up calls.
ROOTS = {
    "constructor calls itself":
        "[[gnu::constructor]] APART void @Add() { REGISTER(#); if (Again()) @Add(); sink = 1; }\n"
        "void @Run() {}",
    "constructor loops":
        "[[gnu::constructor]] APART void @Add() { do REGISTER(#); while (Again()); }\n"
        "void @Run() {}",
}


class Routes:
    """One source file. Its program prints how often each piece registered, and then the peak."""

    def __init__(self, seed: int, bounded: bool, throwing: bool = False,
                 guards: bool = True) -> None:
        chance = random.Random(f"routes {seed}")
        kinds = dict(BOUNDED) if bounded else UNBOUNDED | ROOTS | (THROWING if throwing else {})
        if guards:  # To come back to an initialiser that was left so is a fault.
            kinds.pop("initialiser that jumps", None)
        self.kinds = chance.sample(sorted(kinds), len(kinds))
        self._lines = [HEADER]
        for number, kind in enumerate(self.kinds, 1):
            attribute = chance.choice(["", "[[gnu::constructor]]"])
            add = "" if kind in ROOTS else f"{attribute} APART void @Add() {{ REGISTER(#); }}\n"
            text = add + kinds[kind]
            self._lines.append(text.replace("@", f"K{number}").replace("#", str(number)))
        self._again = "__libc_init_array();" if bounded and chance.random() < 0.5 else ""

    def write(self, directory: Path) -> Path:
        numbers = range(1, len(self.kinds) + 1)
        source = directory / "routes.cpp"
        source.write_text("\n".join([
            *self._lines, "int main() {", self._again,
            *(f'K{number}Run(); board::Print(objects[{number}], " ");' for number in numbers),
            "board::Print(tenure::GetAtexitStats().peak);", "}\n"]))
        return source
