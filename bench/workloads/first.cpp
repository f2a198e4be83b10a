// The workloads, written once for every allocator. docs/benchmarks.md defines them.
//
// The header `ALLOCATOR` gives `Handle<T>`, `Make<T>`, `Borrow`, `Buffer`, `MakeBuffer`,
// `TryMakeBuffer` and `Allocator`.

#include <cstdint>
#include <type_traits>
#include <utility>

#include "../workload.hpp"
#include ALLOCATOR

namespace bench {

struct Sample {
  U32 words[4];
};

inline Outcome Churn() {
  constexpr U32 kObjects = 100000;
  Handle<Sample> ring[8];
  U32 sum = 0;
  for (U32 i = 0; i < kObjects; ++i) {
    Handle<Sample> sample = Make<Sample>();
    sample->words[0] = i;
    sample->words[1] = i + 1;
    sample->words[2] = i + 2;
    sample->words[3] = sum;
    Handle<Sample>& place = ring[i % 8];
    if (place) sum += place->words[0] ^ place->words[3];
    place = std::move(sample);
  }
  return {kObjects, sum};
}

struct Tree {
  Handle<Tree> left, right;
  U32 id;
};

inline Handle<Tree> Grow(U32 depth, U32& next_id) {
  Handle<Tree> tree = Make<Tree>();
  tree->id = next_id++;
  if (depth > 1) {
    tree->left = Grow(depth - 1, next_id);
    tree->right = Grow(depth - 1, next_id);
  }
  return tree;
}

inline U32 Walk(const Tree* tree) {
  return tree != nullptr ? tree->id + 3 * Walk(tree->left.get()) + Walk(tree->right.get()) : 0;
}

inline Outcome Trees() {
  U32 nodes = 0;
  U32 sum = 0;
  const Handle<Tree> kept = Grow(10, nodes);
  for (int i = 0; i < 200; ++i) sum += Walk(Grow(7, nodes).get());
  return {nodes, sum + Walk(kept.get())};
}

inline Outcome Messages() {
  constexpr U32 kMessages = 50000;
  Buffer queue[32];
  Buffer kept[64];
  U32 sizes[32] = {};
  Random random;
  U32 sum = 0;
  U32 left = 0;
  for (U32 i = 0; i < kMessages; ++i) {
    Buffer& place = queue[i % 32];
    U32& size = sizes[i % 32];
    if (place) {
      sum = 31 * sum + place[0] + place[size - 1];
      if (++left % 50 == 0) kept[random.Next() % 64] = std::move(place);
      place = nullptr;
    }
    size = 8 + random.Next() % 249;
    place = MakeBuffer(size);
    place[0] = static_cast<std::uint8_t>(i);
    place[size - 1] = static_cast<std::uint8_t>(size);
  }
  for (const Buffer& buffer : kept) sum += buffer ? buffer[0] : 0U;
  return {kMessages, sum};
}

struct Peer {
  Handle<Peer> partner, link;
  U32 id;
};

// A template only so that an allocator whose handles cannot be copied need not compile it.
template <typename Node = Peer>
Outcome Cycles() {
  constexpr U32 kSteps = 50000;
  if constexpr (std::is_copy_assignable_v<Handle<Node>>) {
    Handle<Node> slots[256];
    const auto make_pair = [](U32 id) {
      Handle<Node> node = Make<Node>();
      node->id = id;
      node->partner = Make<Node>();
      node->partner->partner = node;
      return node;
    };
    for (U32 i = 0; i < 256; ++i) slots[i] = make_pair(i);
    Random random;
    for (U32 step = 0; step < kSteps; ++step) {
      const U32 choice = random.Next();
      Handle<Node>& slot = slots[choice % 256];
      if ((choice & 0x100) != 0) {
        slot->link = nullptr;
        slot = make_pair(step);
      } else {
        slot->link = slots[choice >> 24];
      }
    }
    U32 sum = 0;
    for (const Handle<Node>& slot : slots) {
      sum = 31 * sum + slot->partner->partner->id + (slot->link ? slot->link->id : 0);
    }
    return {kSteps, sum};
  }
  return {};
}

struct Event {
  Handle<Event> next;
  U32 time, kind, data[2];
};

inline Outcome Events() {
  constexpr U32 kEvents = 50000;
  Handle<Event> head = Make<Event>();
  auto tail = Borrow(head);
  Random random;
  U32 sum = 0;
  for (U32 posted = 0, waiting = 0; posted < kEvents;) {
    for (U32 burst = 1 + random.Next() % 64; burst != 0 && posted < kEvents; --burst, ++waiting) {
      tail->next = Make<Event>();
      tail = Borrow(tail->next);
      tail->time = posted++;
      tail->kind = burst;
    }
    for (const U32 backlog = random.Next() % 128; waiting > backlog; --waiting) {
      Handle<Event> next = std::move(head->next);
      head = std::move(next);
      sum = 31 * sum + head->time + head->kind;
    }
  }
  return {kEvents, sum};
}

struct Entry {
  Handle<Entry> next;
  Buffer value;
  U32 key;
};

inline Outcome Table() {
  constexpr U32 kUpdates = 50000;
  Handle<Entry> buckets[64];
  Random random;
  U32 sum = 0;
  for (U32 i = 0; i < kUpdates; ++i) {
    const U32 choice = random.Next();
    const U32 key = choice % 256;
    Handle<Entry>& bucket = buckets[key % 64];
    Entry* entry = bucket.get();
    while (entry != nullptr && entry->key != key) entry = entry->next.get();
    if (entry == nullptr) {
      Handle<Entry> added = Make<Entry>();
      added->key = key;
      added->next = std::move(bucket);
      bucket = std::move(added);
      entry = bucket.get();
    } else {
      sum = 31 * sum + entry->value[0];
    }
    entry->value = MakeBuffer(8 + (choice >> 8) % 57);
    entry->value[0] = static_cast<std::uint8_t>(i);
  }
  return {kUpdates, sum};
}

struct Link {
  Handle<Link> next;
  U32 words[4];
};

// One new object in `kKeepEvery` replaces a long-lived one. With zero, none does.
template <U32 kKeepEvery>
Outcome Crowded() {
  constexpr U32 kObjects = 100000;
  Handle<Link> lists[64];
  for (U32 i = 0; i < request.ballast; ++i) {
    Handle<Link> link = Make<Link>();
    link->next = std::move(lists[i % 64]);
    lists[i % 64] = std::move(link);
  }
  Handle<Link> ring[8];
  Random random;
  U32 sum = 0;
  for (U32 i = 0; i < kObjects; ++i) {
    Handle<Link> link = Make<Link>();
    link->words[0] = i;
    const bool keep = kKeepEvery != 0 && i % (kKeepEvery != 0 ? kKeepEvery : 1) == 0;
    Handle<Link>& place = keep ? lists[random.Next() % 64] : ring[i % 8];
    if (place) sum = 31 * sum + place->words[0];
    if (keep) link->next = std::move(place->next);
    place = std::move(link);
  }
  return {kObjects, sum};
}

inline Outcome Fragmentation() {
  constexpr U32 kMostPairs = 65536 / 224;
  Buffer small[kMostPairs];
  Buffer large[kMostPairs];
  U32 kept_bytes = 0;
  for (U32 i = 0; i < kMostPairs && (small[i] = TryMakeBuffer(24)); ++i) {
    kept_bytes += 24;
    large[i] = TryMakeBuffer(200);
    if (!large[i]) break;
  }
  for (Buffer& buffer : large) buffer = nullptr;

  U32 fits = 0;
  for (U32 too_large = request.ram_bytes; fits + 1 < too_large;) {
    const U32 middle = (fits + too_large) / 2;
    (TryMakeBuffer(middle) ? fits : too_large) = middle;
  }
  Report("largest", fits);
  Report("kept", kept_bytes);
  return {1, 0};
}

struct Cell {
  Handle<Cell> next;
};

// A collector's worst case: the smallest objects, nearly all of which survive and have to move.
inline Outcome Dense() {
  constexpr U32 kChains = 16;
  Handle<Cell> chains[kChains];
  const auto push = [](Handle<Cell>& chain) {
    Handle<Cell> cell = Make<Cell>();
    cell->next = std::move(chain);
    chain = std::move(cell);
  };
  for (U32 i = 0; i < request.ballast; ++i) push(chains[i % kChains]);
  for (Handle<Cell>& chain : chains) {
    chain = nullptr;
    for (U32 i = 0; i < request.ballast / kChains; ++i) push(chain);
  }
  U32 cells = 0;
  for (const Handle<Cell>& chain : chains) {
    for (const Cell* cell = chain.get(); cell != nullptr; cell = cell->next.get()) ++cells;
  }
  return {2 * request.ballast, cells};
}

inline constexpr Workload kWorkloads[] = {
    {Churn, sizeof(Sample)},    {Trees, sizeof(Tree)},       {Messages, 256},
    {Cycles<>, sizeof(Peer)},   {Events, sizeof(Event)},     {Table, 64},
    {Crowded<0>, sizeof(Link)}, {Crowded<64>, sizeof(Link)}, {Fragmentation, 200},
    {Dense, sizeof(Cell)},
};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
