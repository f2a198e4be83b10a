// A real-time heap for the GDB script's tests, which calls `Checkpoint` between all of its steps.

#include <tenure/gc.hpp>

using tenure::GC;
using tenure::Make;
using tenure::Pointer;

// The library's own answers, to compare with the script's.
tenure::HeapStats stats;
bool doomed_locks;

[[gnu::noinline]] void Checkpoint() { asm volatile("" : : : "memory"); }

struct Node {
  Node(int number, const Pointer<Node>& rest) : id(number), next(rest) {}
  Node(const Node&) = default;
  ~Node() { *static_cast<volatile int*>(&id) = 0; }

  int id;
  Pointer<Node> next;
};

struct Idler {
  void Idle();
  int steps = 0;
};

tenure::Heap<4096> heap{tenure::RealTime{4'000}};
Pointer<Node> chain;
Pointer<Idler> idler;
Pointer<short[]> aligned;
tenure::WeakPointer<Node> doomed, last, watchers[40];
Idler* running;

// More roots than the table starts with room for.
struct {
  Pointer<Node> node;
  void* distance[31];
} scattered[10];

// Only the call itself keeps this object alive.
[[gnu::noinline]] void Idler::Idle() {
  idler = nullptr;
  running = this;
  do {
    doomed_locks = doomed.Lock() != nullptr;
    stats = GC::GetStats();
    Checkpoint();
    ++steps;
  } while (GC::Step());
}

// Garbage lies between the Nodes of the chain, so that they move.
[[gnu::noinline]] void Build() {
  const tenure::NoCollectScope scope;
  idler = Make<Idler>();
  aligned = tenure::MakeAlignedArray<short>(3, 32);
  aligned[1] = 7;
  for (int id = 30; id > 0; --id) {
    doomed = Make<Node>(-id, doomed.Lock());
    chain = Make<Node>(id, chain);
    if (id == 30) last = chain;
  }
  for (auto& watcher : watchers) watcher = doomed;
  for (auto& each : scattered) each.node = chain;
}

int main() {
  Build();
  idler->Idle();
}
