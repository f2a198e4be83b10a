// How the instructions of a collection grow with the heap, for graphs of every shape.

#include <algorithm>

#include "meter.hpp"

namespace gc_test::shapes_test {
namespace {

constexpr std::size_t kSmallHeap = 12 * 1024;
constexpr std::uint32_t kFew = 200;

struct Vertex {
  Pointer<Vertex> first, second;
};
struct Fixed : Immovable {
  Pointer<Fixed> next;
  Pointer<Vertex> target;
};

// Each builds a graph of about `count` objects.
using Shape = Pointer<void> (*)(std::uint32_t count);

Pointer<void> Chain(std::uint32_t count) {
  Pointer<Vertex> head;
  while (count-- != 0) head = Make<Vertex>(head, nullptr);
  return head;
}

Pointer<void> ForwardChain(std::uint32_t count) {
  const Pointer<Vertex> head = Make<Vertex>();
  for (Pointer<Vertex> tail = head; count-- != 0;) tail = tail->second = Make<Vertex>();
  return head;
}

// A depth-first search has to remember a leaf at every step, whichever field it follows first.
Pointer<void> Comb(std::uint32_t count) {
  Pointer<Vertex> head;
  for (std::uint32_t i = 0; i < count / 2; ++i) {
    head = i % 2 == 0 ? Make<Vertex>(head, Make<Vertex>()) : Make<Vertex>(Make<Vertex>(), head);
  }
  return head;
}

Pointer<void> Fan(std::uint32_t count) {
  const auto fan = MakeArray<Pointer<Vertex>>(count);
  for (Pointer<Vertex>& blade : fan) blade = Make<Vertex>();
  return fan.data();
}

Pointer<void> RandomGraph(std::uint32_t count) {
  const auto vertices = MakeArray<Pointer<Vertex>>(count);
  for (Pointer<Vertex>& vertex : vertices) vertex = Make<Vertex>();
  test::Random random(4);
  for (const Pointer<Vertex>& vertex : vertices) {
    vertex->first = vertices[random.Below(count)];
    vertex->second = vertices[random.Below(count)];
  }
  return Make<Vertex>(vertices[0], vertices[1]);
}

// Compaction has to carry the shared object past all that stay.
Pointer<void> ImmovablesSharingAnObject(std::uint32_t count) {
  Pointer<Fixed> head;
  while (count-- != 0) {
    const Pointer<Fixed> fixed = Make<Fixed>();
    fixed->next = head;
    head = fixed;
  }
  const Pointer<Vertex> target = Make<Vertex>();
  for (Pointer<Fixed> fixed = head; fixed; fixed = fixed->next) fixed->target = target;
  return head;
}

// The elements link to each other by address, as in an intrusive list.
Pointer<void> LinkedElements(std::uint32_t count) {
  const auto below = MakeArray<Vertex>(2 * count);  // Or the Heap's own address holds the array.
  const auto elements = MakeArray<Vertex>(count);
  elements[0].first = below.data();
  for (std::uint32_t i = 1; i < count; ++i) elements[i].first = &elements[i - 1];
  return elements.data();
}

// The lowest object dies, so that every other has to move.
template <std::size_t kScale>
std::uint32_t CostOfFullCollection(Shape shape) {
  const auto heap = NewHeap<kScale * kSmallHeap>();
  Pointer<char> lowest;
  InOwnFrame([&] { lowest = Make<char>(); });
  GC::Collect();
  Pointer<void> graph;
  InOwnFrame([&] { graph = shape(kScale * kFew); });
  GC::Collect();
  EXPECT_GT(GC::GetTotalBytesAllocated(), kScale * kFew * sizeof(Vertex) / 2);
  lowest = nullptr;
  return CostOfCollecting();
}

void ExpectLinear(Shape shape) {
  // Searching the other tests' static data and `malloc` memory would take most of the time.
  char* const ram = reinterpret_cast<char*>(0x20000000);
  const auto below_stack = static_cast<char*>(__builtin_frame_address(0)) - ram;
  const RamRange others(ram, static_cast<std::size_t>(below_stack), RamRange::kNoPointers);
  const std::uint32_t small = CostOfFullCollection<1>(shape);
  const std::uint32_t large = CostOfFullCollection<10>(shape);
  board::Print("  ", small, " instructions, and at ten times the size ", large, "\n");
  EXPECT_GT(large, 7 * small);
  EXPECT_LT(large, 12 * small);
}

OWN_HEAP_TEST(FullCollection, IsLinearForAChain) { ExpectLinear(Chain); }
OWN_HEAP_TEST(FullCollection, IsLinearForAForwardChain) { ExpectLinear(ForwardChain); }
OWN_HEAP_TEST(FullCollection, IsLinearForAComb) { ExpectLinear(Comb); }
OWN_HEAP_TEST(FullCollection, IsLinearForAFan) { ExpectLinear(Fan); }
OWN_HEAP_TEST(FullCollection, IsLinearForARandomGraph) { ExpectLinear(RandomGraph); }
OWN_HEAP_TEST(FullCollection, IsLinearForLinkedElements) { ExpectLinear(LinkedElements); }
OWN_HEAP_TEST(FullCollection, IsLinearAmongImmovableObjects) {
  ExpectLinear(ImmovablesSharingAnObject);
}

std::uint32_t CostOfYoungCollection(Shape old_shape, std::uint32_t old_objects) {
  const Heap<10 * kSmallHeap> heap({2048, 0});
  Pointer<void> old;
  Pointer<Vertex> parent;
  InOwnFrame([&] {
    old = old_shape(old_objects);
    parent = Make<Vertex>();
  });
  GC::Collect();
  InOwnFrame([&] { parent->first = StaticPointerCast<Vertex>(Chain(30)); });

  // `GC::Collect(0)` would also copy, and so search the old objects for raw pointers.
  const std::size_t before = GC::GetStats().generations[0].collections;
  std::uint32_t dearest = 0;
  for (int i = 0; i < 256; ++i) dearest = std::max(dearest, InstructionsOf([] { Make<char>(); }));
  EXPECT_EQ(GC::GetStats().generations[0].collections, before + 1);
  return dearest;
}

TEST(YoungCollection, DoesNotGrowWithTheOldObjects) {
  for (const Shape shape : {Chain, Fan, RandomGraph, ImmovablesSharingAnObject}) {
    const std::uint32_t small = CostOfYoungCollection(shape, kFew);
    const std::uint32_t large = CostOfYoungCollection(shape, 10 * kFew);
    board::Print("  ", small, " instructions, and with ten times the old objects ", large, "\n");
    EXPECT_GT(small, 30U * 10U);
    EXPECT_LT(large, small + small / 10);
  }
}

}  // namespace
}  // namespace gc_test::shapes_test
