// What a handler may do with the heap, and that collecting never keeps one waiting.

#include "board.hpp"
#include "fixture.hpp"

namespace gc_test::interrupts_test {
namespace {

void (*volatile handler)() = nullptr;

void InHandler(void (*body)()) {
  handler = body;
  asm volatile("svc 0" : : : "memory");
}

std::uint32_t TimerValue() { return board::Register(0xE000E018); }

Pointer<Node> node;
Pin<std::uint32_t[]> samples;
volatile std::uint32_t ticks = 0;
volatile std::uint32_t longest_wait = 0;

HEAP_FAULT_TEST(Handler, AllocatesWhileTheInlinePathHasRoom, Fault::kHeapInInterrupt) {
  Make<int>();
  InHandler([] { Make<int>(); });
}

HEAP_FAULT_TEST(Handler, AllocatesFirst, Fault::kHeapInInterrupt) {
  InHandler([] { TryMakeArray<int>(3); });
}

HEAP_FAULT_TEST(Handler, UsesNew, Fault::kHeapInInterrupt) {
  Make<int>();
  InHandler([] { node = new (node) Node; });
}

HEAP_FAULT_TEST(Handler, Collects, Fault::kHeapInInterrupt) {
  InHandler([] { GC::Collect(0); });
}

HEAP_FAULT_TEST(Handler, Steps, Fault::kHeapInInterrupt) {
  FinishSteps();
  InHandler([] { GC::Step(); });
}

HEAP_FAULT_TEST(Handler, EntersRunWithHeap, Fault::kHeapInInterrupt) {
  InHandler([] { RunWithHeap([] {}); });
}

HEAP_FAULT_TEST(Handler, ReleasesAPin, Fault::kHeapInInterrupt) {
  samples = MakeArray<std::uint32_t>(1);
  InHandler([] { samples.reset(); });
}

FAULT_TEST(Handler, ConstructsAHeap, Fault::kHeapInInterrupt) {
  InHandler([] { const Heap<2048> heap; });
}

HEAP_TEST(Handler, FillsAPinnedBufferDuringCollections) {
  Pointer<Node> chain = MakeChain(40);
  InOwnFrame([] { samples = MakeArray<std::uint32_t>(200); });
  ticks = 0;
  handler = [] {
    if (ticks == samples.size()) return;
    samples[ticks] = ticks + 1;
    ticks = ticks + 1;
  };
  const std::size_t before = GC::GetStats().generations[1].collections;
  board::StartSysTick(400);
  while (ticks != 200) {
    chain = MakeChain(2);
    GC::Collect();
  }
  board::StopSysTick();
  EXPECT_GT(GC::GetStats().generations[1].collections, before + 3);
  for (std::uint32_t i = 0; i < 200; ++i) EXPECT_EQ(samples.get()[i], i + 1);
  samples.reset();
}

// The live objects leave `most` bytes free, and the garbage never takes more than `kGarbage`.
HEAP_TEST(Handler, ReadsTheFreeBytesAtAnyPointOfACollection) {
  static constexpr std::size_t kGarbage = 2 * kKiB;
  static volatile std::size_t least_seen = 0;
  static volatile std::size_t most_seen = 0;
  const Pointer<Node> chain = MakeChain(120);
  GC::Collect();
  const std::size_t most = least_seen = most_seen = GC::GetFreeBytes();
  ticks = 0;
  handler = [] {
    const std::size_t free_bytes = GC::GetFreeBytes();
    if (free_bytes < least_seen) least_seen = free_bytes;
    if (free_bytes > most_seen) most_seen = free_bytes;
    ticks = ticks + 1;
  };
  for (std::uint32_t round = 0; round < 12; ++round) {
    board::StartSysTick(11 + round);
    for (int i = 0; i < 8; ++i) MakeArray<char>(kGarbage / 10);
    if (round % 2 == 0) GC::Collect(0);
    round % 3 == 0 ? GC::Collect() : void(FinishSteps());
  }
  board::StopSysTick();
  EXPECT_GT(ticks, 100U);
  EXPECT_EQ(most_seen, most);
  EXPECT_LT(least_seen, most);
  EXPECT_GE(least_seen, most - kGarbage);
}

OWN_HEAP_TEST(Handler, LosesNoTickAndIsNeverKeptWaiting) {
  static constexpr std::uint32_t kPeriod = 20;
  const auto collect_a_busy_heap = [](std::uint32_t period) {
    const auto heap = NewHeap();
    Pointer<Node> below = MakeChain(200);
    const Pointer<Node> chain = MakeChain(400);
    below = nullptr;
    board::StartSysTick(period);
    GC::Collect(0);
    GC::Collect();
    const std::uint32_t elapsed = period - TimerValue();
    board::StopSysTick();
    return elapsed;
  };
  const std::uint32_t undisturbed = collect_a_busy_heap(1U << 24);

  ticks = 0;
  handler = [] {
    const std::uint32_t wait = (kPeriod - TimerValue()) % kPeriod;
    if (wait > longest_wait) longest_wait = wait;
    ticks = ticks + 1;
  };
  collect_a_busy_heap(kPeriod);
  EXPECT_GT(undisturbed, 20 * kPeriod);
  EXPECT_GE(ticks, undisturbed / kPeriod);
  EXPECT_LE(longest_wait, 2U);
}

}  // namespace
}  // namespace gc_test::interrupts_test

void SVC_Handler() { gc_test::interrupts_test::handler(); }
void SysTick_Handler() { gc_test::interrupts_test::handler(); }
