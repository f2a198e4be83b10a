// Two Cortex-M33s share the heap, each on a main stack of its own.

#include <atomic>

#include "board.hpp"
#include "fixture.hpp"
#include "tenure/hooks.hpp"

extern "C" char __heap_end[];

namespace gc_test::second_core_test {
namespace {

// Registers of the SSE-200 subsystem.
constexpr std::uintptr_t kCoreNumber = 0x5001F000;
constexpr std::uintptr_t kSecondVectorTable = 0x50021114;
constexpr std::uintptr_t kCoresWaiting = 0x50021118;

std::atomic<bool> heap_is_locked;
std::atomic<void (*)()> job;  // Null while the second core is idle.

void Relax() { asm volatile("yield" : : : "memory"); }

void SecondMain() {
  board::Register(0xE000ED88) = 0xFU << 20;  // Its FPU.
  asm volatile("dsb\n isb");
  for (;; Relax()) {
    if (job == nullptr) continue;
    job.load()();
    job = nullptr;
  }
}

// Between static data and the first core's stack, so it passes for a deep part of that.
Node** SecondBase() { return reinterpret_cast<Node**>(__heap_end); }

void StartOnSecondCore(void (*function)()) {
  alignas(128) static const void* vectors[2];
  vectors[0] = SecondBase();
  vectors[1] = reinterpret_cast<const void*>(SecondMain);
  job = function;
  board::Register(kSecondVectorTable) = reinterpret_cast<std::uintptr_t>(vectors);
  board::Register(kCoresWaiting) = 0;
}

void AwaitSecondCore() {
  while (job != nullptr) Relax();
}

void OnSecondCore(void (*function)()) {
  StartOnSecondCore(function);
  AwaitSecondCore();
}

Pointer<Node> shared;

void MakeSharedNodeAboveAGap() {
  InOwnFrame([] {
    MakeChain(8);
    shared = Make<Node>();
  });
}

HEAP_TEST(SecondCore, ItsOwnFramesAreScanned) {
  OnSecondCore([] {
    RunWithHeap([] {
      MakeSharedNodeAboveAGap();
      const Node* const raw = shared.get();
      Shake();
      EXPECT_TRUE(raw == shared);
    });
  });
}

DEFAULT_HEAP_TEST(SecondCore, NothingBeyondItsBaseIsScanned) {
  OnSecondCore([] {
    RunWithHeap([] {
      GC::SetStress(false);
      MakeSharedNodeAboveAGap();
      InOwnFrame([] { SecondBase()[1] = shared.get(); });
      GC::Collect();
      EXPECT_FALSE(SecondBase()[1] == shared);
    });
  });
}

HEAP_TEST(SecondCore, ScansTheFirstWhileThatIsBlocked) {
  RunWithHeap([] {
    MakeSharedNodeAboveAGap();
    const Node* const raw = shared.get();
    RunWithoutHeap([] { OnSecondCore([] { RunWithHeap(Shake); }); });
    EXPECT_TRUE(raw == shared);
  });
}

void PushTen() {
  for (int i = 0; i < 10; ++i) {
    RunWithHeap([] {
      Node* const raw = (shared = Make<Node>(0, shared)).get();
      Relax();
      RunWithHeap([] { GC::Collect(); });
      raw->value = raw->next ? raw->next->value + 1 : 1;
    });
    Relax();
  }
}

HEAP_TEST(SecondCore, TakesTurnsWithTheFirst) {
  StartOnSecondCore(PushTen);
  PushTen();
  AwaitSecondCore();
  EXPECT_TRUE(IsChain(shared, 20));
}

// The fault halts the second core, and a reset would start it at the first's vector. So this is
// last.
TEST(SecondCore, NeedsRunWithHeap) {
  const auto heap = NewHeap();
  const test::ToleratedFault tolerated(Fault::kUnknownStack);
  StartOnSecondCore([] { GC::Collect(); });
  while (job != nullptr && tolerated.count() == 0) Relax();
  EXPECT_EQ(tolerated.count(), 1);
}

}  // namespace
}  // namespace gc_test::second_core_test

using gc_test::second_core_test::heap_is_locked;

void tenure::LockHeap() {
  while (heap_is_locked.exchange(true)) gc_test::second_core_test::Relax();
}

void tenure::UnlockHeap() { heap_is_locked = false; }

const void* tenure::CurrentTask() {
  static const char cores[2] = {};
  return &cores[board::Register(gc_test::second_core_test::kCoreNumber)];
}
