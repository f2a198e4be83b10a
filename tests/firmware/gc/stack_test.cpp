// Which stacks the collector accepts, what it finds there, and how much of them it needs.

#include "../../ram/holding.hpp"
#include "fixture.hpp"
#include "other_stack.hpp"

namespace gc_test::stack_test {
namespace {

using board::StackPointer;

constexpr std::uint32_t kPaint = 0x57AC57AC;
constexpr std::size_t kStackWords = 1024;
alignas(8) std::uint32_t other_stack[kStackWords];

void CallOnOtherStack(void (*function)(), StackPointer which) {
  board::CallOnStack(function, other_stack + kStackWords, which);
}

void HoldARawPointer() {
  Pointer<Node> node;
  InOwnFrame([&] { node = MakeChain(10); });
  Node* const raw = node.get();
  node->next = nullptr;
  Shake();
  EXPECT_TRUE(raw == node);
}

std::size_t StackToCollect(int generation) {
  static int chosen = 0;
  chosen = generation;
  for (std::uint32_t& word : other_stack) word = kPaint;
  CallOnOtherStack([] { RunWithHeap([] { GC::Collect(chosen); }); }, StackPointer::kProcess);
  std::size_t untouched = 0;
  while (other_stack[untouched] == kPaint) ++untouched;
  return (kStackWords - untouched) * sizeof(kPaint);
}

void ExpectToCollectOnASmallStack() {
  const std::size_t objects = GC::GetStats().objects;
  EXPECT_GT(objects, 400U);
  EXPECT_LE(StackToCollect(0), 1024U);
  EXPECT_LE(StackToCollect(GC::GetMaxGeneration()), 1024U);
  EXPECT_EQ(GC::GetStats().objects, objects);
  EXPECT_TRUE(GC::Verify());
}

HEAP_FAULT_TEST(UnknownStack, TheProcessStack, Fault::kUnknownStack) {
  CallOnOtherStack([] { GC::Collect(); }, StackPointer::kProcess);
}

HEAP_FAULT_TEST(UnknownStack, TheMainStackPointerInAnArray, Fault::kUnknownStack) {
  CallOnOtherStack([] { Make<int>(); }, StackPointer::kMain);
}

// The inline path does not check, and need not: it never collects.
HEAP_FAULT_TEST(UnknownStack, IsNoticedBeforeAllocationCollects, Fault::kUnknownStack) {
  Make<Node>();
  CallOnOtherStack(
      [] {
        while (Counted::alive != 0) Make<int>();
      },
      StackPointer::kProcess);
}

HEAP_TEST(UnknownStack, WorksInsideRunWithHeap) {
  for (const StackPointer which : {StackPointer::kMain, StackPointer::kProcess}) {
    CallOnOtherStack([] { RunWithHeap(HoldARawPointer); }, which);
  }
}

void CountThroughALocalOfTheCallingFrame() {
  static Pointer<int> count;
  RunWithHeap([] { count = Make<int>(0); });
  int* raw = nullptr;
  RunWithHeap([&] {
    raw = count.get();
    for (int i = 0; i < 10; ++i) *raw += Allocating(1);
    EXPECT_EQ(*count, 10);
  });
}

HEAP_TEST(UnknownStack, IncludesTheFrameThatCallsRunWithHeap) {
  CallOnOtherStack(CountThroughALocalOfTheCallingFrame, StackPointer::kProcess);
}

OWN_HEAP_TEST(UnknownStack, MayHoldTheHeapItself) {
  alignas(8) static std::uint32_t large_stack[2 * kStackWords];
  board::CallOnStack(
      [] {
        RunWithHeap([] {
          const auto heap = NewHeap<4096>();
          HoldARawPointer();
        });
      },
      large_stack + 2 * kStackWords, StackPointer::kProcess);
}

OWN_HEAP_TEST(SmallStack, CollectsAChainAsLongAsTheHeap) {
  const auto heap = NewHeap();
  Pointer<Node> chain;
  while (const Pointer<Node> node = TryMake<Node>(0, chain)) chain = node;
  ExpectToCollectOnASmallStack();
}

OWN_HEAP_TEST(SmallStack, CollectsAFanAsWideAsTheHeap) {
  const auto heap = NewHeap();
  const auto fan = MakeArray<Pointer<Node>>(GC::GetStats().free_bytes / 20);
  for (Pointer<Node>& blade : fan) blade = TryMake<Node>();
  ExpectToCollectOnASmallStack();
}

// These come after the tests of a small stack, because a `RamRange` deepens every later search.
ram_test::Slot* local_of_main = nullptr;

void ExpectHeldByTheLocalOfMain() {
  RunWithHeap([] {
    EXPECT_TRUE(ram_test::MovesDespite(nullptr));
    EXPECT_FALSE(ram_test::MovesDespite(local_of_main));
  });
}

// The local is far below any frame in which the main stack has used the heap.
[[gnu::noinline]] void LendADeepLocal(StackPointer which, bool takes_a_turn) {
  ram_test::Slot locals[500] = {};
  local_of_main = locals;
  // The other stack is static data, where an unoptimised collector's own frames would hold objects.
  const tenure::RamRange range(other_stack, sizeof other_stack, tenure::RamRange::kNoPointers);
  if (takes_a_turn) RunWithHeap([] {});
  CallOnOtherStack(ExpectHeldByTheLocalOfMain, which);
  local_of_main = nullptr;
}

OWN_HEAP_TEST(IdleMainStack, IsSearchedFromItsStackPointer) {
  const auto heap = NewHeap();
  LendADeepLocal(StackPointer::kProcess, false);
}

OWN_HEAP_TEST(IdleMainStack, IsSearchedFromItsLastTurnIfItsStackPointerIsElsewhere) {
  const auto heap = NewHeap();
  LendADeepLocal(StackPointer::kMain, true);
}

#if __ARM_ARCH_ISA_THUMB == 2  // A Cortex-M0 has no unprivileged mode.
void SetControl(std::uint32_t value) { asm volatile("msr control, %0\n isb" : : "r"(value)); }

OWN_HEAP_TEST(IdleMainStack, StopsAllMovesIfAThreadCannotSeeHowDeepItIs) {
  const auto heap = NewHeap();
  CallOnOtherStack(
      [] {
        RunWithHeap([] {
          SetControl(3);
          const bool moves = ram_test::MovesDespite(nullptr);
          const std::size_t searched_bytes = GC::GetStats().searched_bytes;
          asm volatile("svc 0" : : : "memory");
          EXPECT_FALSE(moves);
          EXPECT_EQ(searched_bytes, 0U);
        });
      },
      StackPointer::kProcess);
}

extern "C" void SVC_Handler() { SetControl(0); }
#endif

// Calls `collect` while the complement of `hidden` is in one callee-saved register and nowhere
// else.
#define DEFINE_CALL_HOLDING(name, save, load, restore)                                \
  [[gnu::naked, gnu::noinline]] void name(Place /*hidden*/, void (* /*collect*/)()) { \
    asm volatile(".syntax unified\n push {r4, lr}\n" save "\n mvns r0, r0\n" load     \
                 "\n movs r0, #0\n blx r1\n" restore "\n pop {r4, pc}");              \
  }

void ExpectHeldBy(void (*call_holding)(Place, void (*)())) {
  // A real-time heap moves an object only to close a gap, which stress would close beforehand.
  if (current_kind == HeapKind::kRealTime) GC::SetStress(false);
  const auto collect = [] { GC::Collect(current_kind == HeapKind::kRealTime ? 1 : 0); };
  for (const bool held : {true, false}) {
    Pointer<Node> node;
    InOwnFrame([&] {
      GC::Collect();
      const Pointer<Node> gap = MakeChain(8);
      node = Make<Node>();
    });
    const Place place = PlaceOf(node);
    ScrubStack();
    call_holding(held ? place : Place{}, collect);
    EXPECT_EQ(PlaceOf(node) == place, held);
  }
}

DEFINE_CALL_HOLDING(CallHoldingR4, "", "mov r4, r0", "")
DEFINE_CALL_HOLDING(CallHoldingR8, "mov r4, r8", "mov r8, r0", "mov r8, r4")
DEFINE_CALL_HOLDING(CallHoldingR11, "mov r4, r11", "mov r11, r0", "mov r11, r4")

HEAP_TEST(Registers, CoreOnesHoldAnObject) {
  ExpectHeldBy(CallHoldingR4);
  ExpectHeldBy(CallHoldingR8);
  ExpectHeldBy(CallHoldingR11);
}

#ifdef __ARM_FP
DEFINE_CALL_HOLDING(CallHoldingS16, "vmov r4, s16", "vmov s16, r0", "vmov s16, r4")
DEFINE_CALL_HOLDING(CallHoldingS31, "vmov r4, s31", "vmov s31, r0", "vmov s31, r4")

HEAP_TEST(Registers, FloatingPointOnesHoldAnObject) {
  ExpectHeldBy(CallHoldingS16);
  ExpectHeldBy(CallHoldingS31);
}
#endif

}  // namespace
}  // namespace gc_test::stack_test
