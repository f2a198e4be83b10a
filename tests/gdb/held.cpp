// Objects that raw pointers hold in place, for the GDB script's tests and docs/debugging.md.

#include <csetjmp>
#include <cstdlib>
#include <new>
#include <tenure/allocator.hpp>
#include <tenure/gc.hpp>

using tenure::GC;
using tenure::Make;
using tenure::Pointer;
using tenure::RamRange;

tenure::HeapStats stats;  // The library's own figures, to compare with the script's.

[[gnu::noinline]] void Checkpoint() { asm volatile("" : : : "memory"); }

struct Node {
  void Leave(std::jmp_buf& to);
  void Survive();

  int id = 0;
  Node* parent = nullptr;
};

struct Timer {
  int period;
  void* context;
};

struct Lock : tenure::Immovable {};

tenure::Heap<4096> heap;
Pointer<Node> by_static, by_field, by_malloc, by_bank, by_block, by_local, by_end, left_out, loose;
Pointer<Node> moved_from, owner;
Pointer<Lock> lock;
tenure::Pin<Node> pin;
tenure::WeakPointer<Node> in_block, jumped_from, survivor;
Timer timers[2];
Node* volatile past_end;
Node* volatile frame_buffer[4];
Node** volatile from_malloc;
Node** volatile from_allocate;

// Memory that the linker does not know of.
auto* const bank = reinterpret_cast<Node* volatile*>(0x21000000);

// Garbage lies before each Node, so that it moves if it can, and is no neighbour of the last.
[[gnu::noinline]] Pointer<Node> NewNode() {
  tenure::MakeArray<char>(64);
  return Make<Node>();
}

[[gnu::noinline]] void Build() {
  const tenure::NoCollectScope scope;
  for (Pointer<Node>* each : {&by_static, &by_field, &by_malloc, &by_bank, &by_block, &by_local,
                              &by_end, &left_out, &loose, &moved_from}) {
    *each = NewNode();
  }
  owner = std::move(moved_from);
  timers[1].context = by_static.get();
  owner->parent = by_field.get();
  from_malloc = static_cast<Node**>(std::malloc(sizeof(void*)));
  *from_malloc = by_malloc.get();
  bank[3] = by_bank.get();
  from_allocate = static_cast<Node**>(tenure::Allocate(sizeof(void*)));
  *from_allocate = by_block.get();
  in_block = *new (tenure::Allocate(sizeof(Pointer<Node>))) Pointer<Node>(NewNode());
  past_end = by_end.get() + 1;
  frame_buffer[2] = left_out.get();
  pin = NewNode();
  lock = Make<Lock>();
}

[[gnu::noinline]] void Hold() {
  Node* volatile local = by_local.get();
  stats = GC::GetStats();
  Checkpoint();
  static_cast<void>(local);
}

[[gnu::noinline]] void Node::Leave(std::jmp_buf& to) {
  jumped_from = Pointer<Node>(this);
  std::longjmp(to, 1);
}

[[gnu::noinline]] void LeaveFromDeepBelow(std::jmp_buf& to) {
  volatile char padding[400];
  padding[0] = 0;
  [&]() __attribute__((noinline)) { owner->Leave(to); }();
  padding[0] = padding[0];
}

[[gnu::noinline]] void OverwriteStack() {
  volatile char bytes[800];
  for (volatile char& byte : bytes) byte = 0x55;
}

// Only the call itself keeps this object alive, and the jump breaks the list that says so.
[[gnu::noinline]] void Node::Survive() {
  survivor = loose;
  loose = nullptr;
  std::jmp_buf here;
  if (setjmp(here) == 0) LeaveFromDeepBelow(here);
  owner = nullptr;
  Checkpoint();
  OverwriteStack();
  Checkpoint();
}

int main() {
  const RamRange searched(bank, 64, RamRange::kHasPointers);
  const RamRange skipped(frame_buffer, sizeof frame_buffer, RamRange::kNoPointers);
  Build();
  Hold();
  GC::Collect();
  Checkpoint();
  loose->Survive();
  pin = {};
}
