// A handler interrupts the thread after every instruction of every path through the write barrier.
// Each time, all of its misuse must fault, and its legal code must neither fault nor harm the heap.
//
// The program has its own `OnFault`, which jumps back into the handler, so one run covers it all.

#include <csetjmp>
#include <cstdint>
#include <utility>

#include "board.hpp"
#include "heap_kind.hpp"
#include "tenure/containers.hpp"
#include "tenure/gc.hpp"

#define CHECK(condition) ((condition) ? void() : Failed(#condition, __LINE__))

namespace {

using namespace tenure;
using Number = Pointer<int>;

constexpr std::size_t kHeapBytes = 4096;

const char* doing = "calibrating";

[[noreturn]] void Failed(const char* check, int where) {
  board::Print("FAILED while ", doing, ": ", check, " (", where, ")\n");
  board::Exit(1);
}

// Single-stepping

void (*volatile at_each_instruction)() = nullptr;
std::uint32_t ticks_for_one_instruction = 0;
volatile std::uint32_t interruptions = 0;

template <typename Body>
void SingleStep(void (*handler)(), Body body) {
  at_each_instruction = handler;
  board::TriggerPendSV();
  body();
  at_each_instruction = nullptr;
  board::StopSysTick();
}

[[gnu::noinline]] void OnInterrupt() {
  board::StopSysTick();
  if (at_each_instruction == nullptr) return;
  at_each_instruction();
  interruptions = interruptions + 1;
  board::StartSysTick(ticks_for_one_instruction);
}

// Shortens the timer until the handler sees every one of 32 stores in a row.
void Calibrate() {
  static volatile int flag = 0, last_seen = 0, changes = 0;
  for (ticks_for_one_instruction = 64; changes != 32;) {
    CHECK(--ticks_for_one_instruction > 1);
    last_seen = changes = 0;
    const auto watch = [] {
      if (flag != last_seen) changes = changes + 1;
      last_seen = flag;
    };
    SingleStep(watch, [] {
      asm volatile(".rept 16\n str %1, [%0]\n str %2, [%0]\n .endr"
                   :
                   : "l"(&flag), "l"(1), "l"(0)
                   : "memory");
    });
  }
}

// What the handler does

// The thread changes `contested`, and the handler only tries to. They are neighbours, so that they
// share a word of whichever map registers them.
struct Slots {
  Number full, contested, empty;
};

struct Scattered {
  Number root;
  void* distance[32];
};

Slots globals;
Scattered scattered[12];
Pin<Slots> fields;
Slots* volatile locals = nullptr;
Pin<int> pinned;
Function<void()> callback;

void (*const kMisuses[])(Slots&) = {
    [](Slots& slots) { const Number copy = slots.full; },
    [](Slots& slots) { const Number moved = std::move(slots.full); },
    [](Slots& slots) { slots.empty = slots.full; },
    [](Slots& slots) { slots.empty = std::move(slots.full); },
    [](Slots& slots) { slots.contested = slots.full; },
    [](Slots& slots) { slots.full = slots.empty; },
    [](Slots& slots) { slots.full = std::move(slots.empty); },
    [](Slots& slots) { slots.full.swap(slots.empty); },
    [](Slots& slots) { slots.full.~Number(); },
};

std::jmp_buf after_the_fault;
volatile bool expects_a_fault = false;

[[gnu::noinline]] bool Faults(void (*misuse)(Slots&), Slots& slots) {
  expects_a_fault = true;
  if (setjmp(after_the_fault) == 0) misuse(slots);
  const bool has_faulted = !expects_a_fault;
  expects_a_fault = false;
  return has_faulted;
}

void Misuse() {
  for (Slots* const slots : {&globals, fields.get(), +locals}) {
    for (const auto& misuse : kMisuses) {
      if (!Faults(misuse, *slots)) Failed("no fault", static_cast<int>(&misuse - kMisuses));
    }
  }
  CHECK(Faults([](Slots& /*slots*/) { callback(); }, globals));
}

void Behave() {
  Number nulls[4] = {globals.empty, fields->empty, locals->empty};
  nulls[3] = nulls[0];
  nulls[1] = std::move(nulls[2]);
  nulls[0].reset();
  const Number moved = std::move(nulls[3]);
  const Vector<Number> no_numbers;
  const String no_text;
  CHECK(*pinned == 7);
  CHECK(GC::GetFreeBytes() - 1 < kHeapBytes);
}

// What the thread does

// Each kind of change, to a slot that is null and to one that is not.
[[gnu::noinline]] void Change(Number& slot, const Number& value) {
  slot = value;
  slot = value;
  Number moved = std::move(slot);
  slot = std::move(moved);
  slot = Number(value);
  slot.reset();
  slot = value;
}

// Its frames are large, so that the window of locals slides down the stack and back.
[[gnu::noinline]] int Descend(int depth, const Number& number) {
  volatile char line[400];
  line[0] = 1;
  // NOLINTBEGIN(performance-unnecessary-copy-initialization): the copies are what is tested.
  const Number copy = number;
  const int below = depth > 1 ? Descend(depth - 1, copy) : 0;
  const Number after = copy;
  // NOLINTEND(performance-unnecessary-copy-initialization)
  return below + (after == number ? line[0] : 0);
}

void ChangeEachKindOfSlot() {
  const Number number = Make<int>(5);
  for (Slots* const slots : {&globals, fields.get(), +locals}) Change(slots->contested, number);
}

void ChangeManyRoots() {
  CHECK(Descend(5, globals.full) == 5);
  for (Scattered& each : scattered) each.root = globals.full;
  for (Scattered& each : scattered) each.root = nullptr;
}

void Expect(const Slots& slots) {
  CHECK(slots.full.get() == pinned.get() && *slots.contested == 5 && !slots.empty);
}

// A collection shuts the quick paths, and the first change after it opens them. On a real-time heap
// the one for fields stays shut during marking.
void Run(gc_test::HeapKind kind, void (*handler)(), bool steps_through_collections) {
  const auto heap = gc_test::NewHeapOfKind<kHeapBytes>(kind);
  pinned = Make<int>(7);
  fields = Make<Slots>();
  callback = [number = pinned.pointer()] { CHECK(number == nullptr); };
  Slots own;
  locals = &own;
  globals.full = fields->full = own.full = pinned.pointer();

  for (void (*const work)() : {ChangeEachKindOfSlot, ChangeManyRoots}) {
    steps_through_collections ? SingleStep(handler, [] { GC::Collect(0); }) : GC::Collect(0);
    if (kind == gc_test::HeapKind::kRealTime) CHECK(gc_test::BeginIdleCycle());
    const std::uint32_t before = interruptions;
    SingleStep(handler, work);
    CHECK(interruptions - before > 500);
    CHECK(GC::Verify());
    GC::Collect();
    CHECK(GC::Verify());
    for (const Slots* const slots : {&globals, fields.get(), &own}) Expect(*slots);
  }

  own = globals = {};
  locals = nullptr;
  callback = nullptr;
  fields.reset();
  pinned.reset();
  GC::Collect();
  CHECK(GC::GetStats().objects == 0);
}

}  // namespace

void PendSV_Handler() { OnInterrupt(); }
void SysTick_Handler() { OnInterrupt(); }

void tenure::OnFault(Fault fault, const void* /*address*/) {
  if (!expects_a_fault || fault != Fault::kHeapInInterrupt) Failed(Describe(fault), 0);
  expects_a_fault = false;
  std::longjmp(after_the_fault, 1);
}

int main() {
  Calibrate();
  for (const gc_test::HeapKind kind : gc_test::kHeapKinds) {
    doing = "the handler behaves";
    Run(kind, Behave, true);
    doing = "the handler misuses the heap";
    Run(kind, Misuse, false);
  }
  board::Print(interruptions, " instructions were interrupted\n");
}
