// Hard cases for the real-time heap. docs/performance.md defines them.

#include <array>
#include <cstdint>

#include "../allocators/tenure_heap.hpp"
#include "../workload.hpp"
#include "tenure/no_destructor.hpp"

namespace bench {

using tenure::GC;
using tenure::Make;
using tenure::MakeArray;
using tenure::MakeArrayForOverwrite;
using tenure::Pointer;
using Bytes = Pointer<std::uint8_t[]>;

/// 24 bytes with its header.
struct Node {
  Pointer<Node> links[4];
  U32 id;
};

// Makes short-lived objects, but gives one in 16 to a random one of `kCount` static handles.
template <typename Handle, U32 kCount>
Outcome Holding() {
  constexpr U32 kObjects = 30000;
  static tenure::NoDestructor<std::array<Handle, kCount>> handles;
  for (Handle& handle : *handles) handle = Handle(Make<Node>());
  Random random;
  for (U32 i = 0; i < kObjects; ++i) {
    const Pointer<Node> node = Make<Node>();
    node->id = i;
    if (i % 16 == 0) (*handles)[random.Next() % kCount] = Handle(node);
  }
  U32 sum = 0;
  for (const Handle& handle : *handles) sum = 31 * sum + handle->id;
  return {kObjects, sum};
}

struct Counted {
  static inline volatile U32 destroyed = 0;
  ~Counted() { destroyed = destroyed + 1; }

  U32 value;
};

inline Outcome DeadArray() {
  constexpr U32 kElements = 10000;
  constexpr U32 kArrays = 4;
  for (U32 arrays = 1; arrays <= kArrays; ++arrays) {
    MakeArray<Counted>(kElements);
    while (Counted::destroyed != arrays * kElements) Make<Node>();
  }
  return {kArrays, Counted::destroyed};
}

// Small survivors lie between the buffers, so their places do not join up by themselves.
inline Outcome Stream() {
  constexpr U32 kRequests = 2000;
  Bytes buffers[2];
  const auto kept = MakeArray<Pointer<Node>>(64);
  Random random;
  U32 sum = 0;
  for (U32 i = 0; i < kRequests; ++i) {
    Bytes& buffer = buffers[i % 2];
    if (buffer) sum = 31 * sum + buffer[4095];
    buffer = MakeArrayForOverwrite<std::uint8_t>(4096);
    buffer[4095] = static_cast<std::uint8_t>(i);
    kept[random.Next() % 64] = Make<Node>();
  }
  return {kRequests, sum};
}

// Fills most of the heap with nodes and 200-byte buffers in turn, and then drops the buffers.
[[gnu::noinline]] inline Pointer<Pointer<Node>[]> Scatter(bool linked) {
  const U32 pairs = GC::GetFreeBytes() * 9 / 10 / (sizeof(Node) + 4 + 208 + 8);
  const auto nodes = MakeArray<Pointer<Node>>(pairs);
  const auto buffers = MakeArray<Bytes>(pairs);
  for (U32 i = 0; i < pairs; ++i) {
    nodes[i] = Make<Node>();
    buffers[i] = MakeArrayForOverwrite<std::uint8_t>(200);
  }
  Random random;
  for (U32 i = 0; linked && i < pairs; ++i) {
    for (Pointer<Node>& link : nodes[i]->links) link = nodes[random.Next() % pairs];
  }
  return nodes;
}

// Counts only the idle steps.
template <bool kLinked>
Outcome Idle() {
  StopCounting();
  const auto nodes = Scatter(kLinked);
  U32 steps = 1;
  StartCounting();
  while (GC::Step()) ++steps;
  StopCounting();
  const std::size_t largest = GC::GetStats().largest_free_bytes;
  GC::Collect();  // So that garbage which the steps missed counts as free memory.
  Report("largest", largest);
  Report("free", GC::GetFreeBytes());
  return {steps, 0};
}

inline constexpr Workload kWorkloads[] = {{Holding<tenure::Pin<Node>, 300>, 0},
                                          {Holding<Pointer<Node>, 1000>, 0},
                                          {DeadArray, 0},
                                          {Stream, 0},
                                          {Idle<false>, 0},
                                          {Idle<true>, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
