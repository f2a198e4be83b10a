// What only a core can show: what a handler may do, the stack that a closure takes, and the
// instructions that one insertion takes.

#include <array>
#include <cstdint>

#include "board.hpp"
#include "changes.hpp"
#include "support.hpp"

namespace core_test {
namespace {

using namespace container_test;

Function<void()> callback;
Roomy* roomy = nullptr;
void (*volatile in_handler)() = nullptr;

void RunInAHandler(void (*function)()) {
  in_handler = function;
  board::TriggerPendSV();
}

#define HANDLER_CHANGES(name, ...)                          \
  HEAP_FAULT_TEST(Handler, name, Fault::kHeapInInterrupt) { \
    Roomy containers;                                       \
    roomy = &containers;                                    \
    RunInAHandler([] { roomy->__VA_ARGS__; });              \
  }
FOR_EACH_QUIET_CHANGE(HANDLER_CHANGES)

HEAP_TEST(Handler, MayWriteToElementsAndClearWhatIsEmpty) {
  Roomy containers;
  roomy = &containers;
  RunInAHandler([] {
    *roomy->numbers.data() = 7;
    *roomy->text.data() = 'S';
    Vector<int> no_numbers;
    no_numbers.clear();
    no_numbers.shrink_to_fit();
    String no_text = "";
    no_text.clear();
    no_text.erase();
  });
  EXPECT_EQ(containers.numbers[0], 7);
  EXPECT_TRUE(containers.text == "Some text");
}

HEAP_FAULT_TEST(Function, CalledInAHandler, Fault::kHeapInInterrupt) {
  callback = [] {};
  RunInAHandler([] { callback(); });
}

HEAP_FAULT_TEST(Function, CalledWithoutTheHeap, Fault::kUnknownStack) {
  RunWithHeap([] {
    callback = [] {};
    RunWithoutHeap([] { callback(); });
  });
}

// Paints the stack below this frame, and sees how much of that storing the closure overwrites.
template <std::size_t kAddresses>
[[gnu::noinline]] std::uintptr_t StackToStore() {
  constexpr std::uint32_t kPaint = 0xA5A5A5A5;
  const auto numbers = MakeArray<int>(kAddresses);
  std::array<int*, kAddresses> raw{};
  for (std::size_t i = 0; i != kAddresses; ++i) raw[i] = &numbers[i];
  const auto read = [raw] { return *raw[0]; };

  const std::uintptr_t top = reinterpret_cast<std::uintptr_t>(__builtin_alloca(4)) - 16;
  std::uintptr_t lowest = top - 4096;
  for (std::uintptr_t word = lowest; word != top; word += 4) {
    *reinterpret_cast<volatile std::uint32_t*>(word) = kPaint;
  }
  const Function<int()> stored = read;
  while (*reinterpret_cast<volatile std::uint32_t*>(lowest) == kPaint) lowest += 4;
  return top - lowest;
}

OWN_HEAP_TEST(Function, TakesNoMoreStackForMoreAddresses) {
  const auto heap = NewHeap();
  const NoCollectScope scope;
  const std::uintptr_t many = StackToStore<100>();
  EXPECT_GT(many, 32U);
  EXPECT_LE(many, 600U);
}

alignas(8) char region[192 * 1024];

template <typename Insert>
std::uint32_t DearestOf(int count, Insert insert) {
  constexpr std::uint32_t kInstructionsPerTick = 40;
  constexpr std::uint32_t kPeriod = 1U << 24;
  const auto ticks_left = [] { return std::uint32_t{board::Register(0xE000E018)}; };
  std::uint32_t dearest = 0;
  board::StartSysTick(kPeriod);
  for (int i = 0; i != count; ++i) {
    const std::uint32_t before = ticks_left();
    insert(i);
    dearest = std::max(dearest, (before - ticks_left()) % kPeriod * kInstructionsPerTick);
  }
  board::StopSysTick();
  EXPECT_GT(dearest, 100U);
  return dearest;
}

// The collector does no work here, so what is counted is the container's own.
template <typename Container, typename Insert>
std::uint32_t OwnWorkOf(int count, Insert insert) {
  const RegionHeap heap(region, sizeof region, RealTime{5000});
  const NoCollectScope scope;
  Container container;
  return DearestOf(count, [&](int i) { insert(container, i); });
}

constexpr std::uint32_t kBound = 4500;

TEST(Insertion, IntoATableIsBounded) {
  using Map = HashMap<int, int>;
  EXPECT_LE(OwnWorkOf<Map>(4200, [](Map& map, int i) { map[i] = i; }), kBound);
}

TEST(Insertion, IntoATreeIsBounded) {
  EXPECT_LE(OwnWorkOf<TreeSet<int>>(4200, [](auto& set, int i) { set.insert(i); }), kBound);
}

TEST(Insertion, IntoADequeIsBounded) {
  const auto push = [](auto& deque, int i) {
    i % 3 == 0 ? deque.push_front(i) : deque.push_back(i);
  };
  EXPECT_LE(OwnWorkOf<Deque<int>>(20000, push), kBound);
}

TEST(Insertion, IntoATableWaitsForOneStepAtMost) {
  constexpr std::uint32_t kPause = 5000;
  const RegionHeap heap(region, 48 * 1024, RealTime{kPause});
  const auto live = MakeChain(300);
  for (int batch = 0; batch != 30; ++batch) {
    HashMap<int, int> map;
    EXPECT_LE(DearestOf(200, [&](int i) { map[i] = i; }), kPause + kBound);
  }
  EXPECT_GT(GC::GetStats().generations[0].collections, 2U);
}

TEST(Insertion, IntoAVectorMovesEachPointerInAFewInstructions) {
  const auto push = [](auto& vector, int i) { vector.push_back(Make<int>(i)); };
  EXPECT_LE(OwnWorkOf<Vector<Pointer<int>>>(4097, push), kBound + 10 * 4096);
}

}  // namespace
}  // namespace core_test

void PendSV_Handler() { core_test::in_handler(); }
void SysTick_Handler() {}
