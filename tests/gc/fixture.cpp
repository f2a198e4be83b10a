#include "fixture.hpp"

#include <cstring>
#include <new>
#include <utility>

namespace gc_test {
namespace {

// Stress on a real-time heap takes long on QEMU without optimisation. The host runs it at -O0.
#if defined(__arm__) && !defined(__OPTIMIZE__)
constexpr bool kIsSlowBuild = true;
#else
constexpr bool kIsSlowBuild = false;
#endif

constexpr std::uint32_t kSeal = 0x05EA1ED5;

using TestHeap = Heap<kHeapBytes>;

// The address of a neighbouring static would hold the objects near that end of the heap.
struct {
  char margin_below[4096];
  alignas(TestHeap) unsigned char heap[sizeof(TestHeap)];
  char margin_above[4096];
} storage;

// A heap must not count on starting from zeroed memory.
[[gnu::noinline]] void SoilStorage() { std::memset(storage.heap, 0xA5, sizeof storage.heap); }

}  // namespace

void RunOnHeap(void (*body)(), bool stress) {
  SoilStorage();
  auto* const heap = ::new (storage.heap) TestHeap(NewHeap());
  GC::SetStress(stress);
  ScrubStack();
  body();
  EXPECT_TRUE(GC::Verify());
  heap->~TestHeap();
  EXPECT_EQ(std::exchange(Counted::alive, 0), 0);
}

HeapCases::HeapCases(const char* suite, const char* name, void (*body)(), Kinds kinds, Given given,
                     Fault fault) {
  std::optional<Variant>* next = variants_;
  const auto add = [&](HeapKind kind, const char* label, Given heap) {
    Variant& variant = next++->emplace(suite, label, name, fault, Run);
    variant.body = body;
    variant.kind = kind;
    variant.given = heap;
    variant.Register();
  };
  for (const HeapKind kind : kHeapKinds) {
    const bool real_time = kind == HeapKind::kRealTime;
    if (real_time && kinds == kDefault) continue;
    add(kind, real_time ? "RealTime" : "", given == kNone ? kNone : kFresh);
    if (given != kFreshAndStressed || (real_time && kIsSlowBuild)) continue;
    add(kind, real_time ? "RealTimeStress" : "Stress", given);
  }
}

void HeapCases::Run(const test::Case& self) {
  const auto& variant = static_cast<const Variant&>(self);
  current_kind = variant.kind;
  variant.given == kNone ? variant.body() : RunOnHeap(variant.body, variant.given != kFresh);
  current_kind = HeapKind::kDefault;
}

Counted::Counted() : seal_(kSeal) { ++alive; }

Counted::~Counted() {
  if (seal_ != kSeal) test::FailNow("only a live object is destroyed", 0);
  *static_cast<volatile std::uint32_t*>(&seal_) = 0;
  --alive;
}

Node::Node(int initial, Pointer<Node> rest) : next(std::move(rest)), value(initial) {}

Pointer<Node> MakeChain(int length) {
  Pointer<Node> head;
  for (int value = 1; value <= length; ++value) head = Make<Node>(value, head);
  return head;
}

bool IsChain(const Pointer<Node>& head, int length) {
  for (const Node* node = head.get(); node != nullptr; node = node->next.get()) {
    if (node->value != length--) return false;
  }
  return length == 0;
}

[[gnu::noinline]] int Allocating(int value) {
  const volatile int opaque = value;
  MakeArray<int>(5);
  return opaque;
}

void Churn() {
  const std::size_t before = GC::GetStats().generations[0].collections;
  while (GC::GetStats().generations[0].collections < before + 2) {
    MakeArray<int>(40);
    MakeArray<int>(40);
  }
}

int FinishSteps() {
  int steps = 1;
  while (GC::Step()) {
    if (++steps == 1'000'000) test::FailNow("the steps come to an end", 0);
  }
  return steps;
}

void Shake() {
  GC::Collect(0);
  EXPECT_TRUE(GC::Verify());
  Churn();
  if (current_kind == HeapKind::kRealTime) FinishSteps();
  GC::Collect();
  EXPECT_TRUE(GC::Verify());
}

std::size_t Survivors() {
  GC::Collect();
  return GC::GetStats().objects;
}

[[gnu::noinline, gnu::no_sanitize_address]] void ScrubStack() {
  volatile std::uintptr_t words[sizeof(void*) == 4 ? 384 : 2048];
  for (volatile std::uintptr_t& word : words) word = 0;

  // A function may make room in its frame by pushing the argument registers, whatever they hold.
  void (*volatile const overwrite_registers)(int, int, int, int) = [](int, int, int, int) {};
  overwrite_registers(0, 0, 0, 0);
}

int CountMoves(Pointer<void> (*make)()) {
  Pointer<void> objects[kBatch];
  Pointer<char[]> spacers[kBatch];
  Place places[kBatch];
  for (int i = 0; i < kBatch; ++i) {
    spacers[i] = MakeArray<char>(40);
    objects[i] = make();
    places[i] = PlaceOf(objects[i]);
  }
  for (Pointer<char[]>& spacer : spacers) spacer = nullptr;

  // Stress mode can take an object away and bring it back, so each step is checked.
  bool moved[kBatch] = {};
  for (const int generation : {0, 1, 1}) {
    ScrubStack();
    GC::Collect(generation);
    for (int i = 0; i < kBatch; ++i) moved[i] = moved[i] || PlaceOf(objects[i]) != places[i];
  }
  int count = 0;
  for (const bool each : moved) count += each ? 1 : 0;
  return count;
}

}  // namespace gc_test
