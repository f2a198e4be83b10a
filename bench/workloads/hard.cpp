// Hard cases for the real-time heap. docs/real-time-figures.md defines them.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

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
  return {steps, 0};
}

// Buffers of random sizes and lifetimes, with a rare one of `request.largest_bytes`. The seed,
// `request.ballast`, also chooses the range of sizes, how many die at once, and how unequal the
// lifetimes of the rest are. At most `kLiveBytes` are reachable at once, headers included.
inline Outcome Mix() {
  constexpr U32 kLiveBytes = 20'000;
  constexpr U32 kTurnover = 600'000;
  const auto footprint = [](std::size_t bytes) { return static_cast<U32>(bytes + 15) / 8 * 8; };
  Random random;
  for (U32 i = 0; i < 7 * request.ballast; ++i) random.Next();
  const U32 spread = 16U << request.ballast % 5;
  const U32 kept_one_in = 1U << random.Next() % 4;
  const U32 skew = random.Next() % 4;
  const U32 rare_lasts = random.Next() % 2 != 0 ? 200 : 0;

  U32 room = kLiveBytes - footprint(request.largest_bytes) - footprint(spread);
  const auto kept = MakeArray<Bytes>(room / (footprint(spread / 2) + 4));
  room -= footprint(4 * kept.size());
  Bytes rare;
  U32 steps = 0, damaged = 0;
  for (U32 turnover = 0, rare_at = 0; turnover < kTurnover; ++steps) {
    if (steps - rare_at > rare_lasts) rare = nullptr;
    if (!rare && request.largest_bytes != 0 && random.Next() % 1000 == 0) {
      rare = MakeArrayForOverwrite<std::uint8_t>(request.largest_bytes);
      rare_at = steps;
    }
    const U32 size = 1 + random.Next() % spread;
    Bytes buffer = MakeArrayForOverwrite<std::uint8_t>(size);
    buffer[size - 1] = static_cast<std::uint8_t>(size);
    turnover += footprint(size);
    if (random.Next() % kept_one_in != 0) continue;

    U32 index = random.Next() % kept.size();
    for (U32 i = 0; i < skew; ++i) index = std::min(index, random.Next() % U32{kept.size()});
    if (const Bytes old = std::move(kept[index])) {
      room += footprint(old.size());
      if (old[old.size() - 1] != static_cast<std::uint8_t>(old.size())) ++damaged;
    }
    if (footprint(size) > room) continue;
    room -= footprint(size);
    kept[index] = std::move(buffer);
  }
  if (damaged != 0) board::Exit(1);
  return {steps, 0};
}

// Allocates `request.ballast` bytes for each 64,000 instructions of other work, all at once: a
// message of 8 to 128 bytes and a node in turn. One in four replaces one of the 64 that are kept.
inline Outcome Paced() {
  constexpr U32 kTurnover = 200'000;
  Bytes messages[32];
  const auto nodes = MakeArray<Pointer<Node>>(32);
  Random random;
  U32 ticks = 0;
  for (U32 turnover = 0; turnover < kTurnover; ++ticks) {
    while (turnover < (ticks + 1) * request.ballast) {
      const U32 size = 8 + random.Next() % 16 * 8;
      const Bytes message = MakeArrayForOverwrite<std::uint8_t>(size);
      const Pointer<Node> node = Make<Node>();
      turnover += size + 8 + sizeof(Node) + 4;
      if (const U32 place = random.Next() % 128; place < 32) {
        messages[place] = message;
        node->links[0] = nodes[place / 2];
        if (node->links[0]) node->links[0]->links[0] = nullptr;
        nodes[place] = node;
      }
    }
    for (int i = 0; i < 256; ++i) asm volatile(".rept 248\n nop\n .endr");
  }
  return {ticks, 0};
}

inline constexpr Workload kWorkloads[] = {{Holding<tenure::Pin<Node>, 300>, 0},
                                          {Holding<Pointer<Node>, 1000>, 0},
                                          {DeadArray, 0},
                                          {Stream, 0},
                                          {Idle<false>, 0},
                                          {Idle<true>, 0},
                                          {Mix, 0},
                                          {Paced, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
