// What only a host shows: exceptions through a handover, and locals that a sanitizer has moved.

#include <new>
#include <stdexcept>
#include <thread>

#include "fixture.hpp"

namespace gc_test::host_test {
namespace {

void InAnotherThread(void (*body)()) {
  std::thread([body] { RunWithHeap(body); }).join();
}

[[noreturn]] void Throw() { throw std::runtime_error("timed out"); }

HEAP_TEST(Exception, FromRunWithHeapGivesUpTheHeap) {
  EXPECT_THROW(RunWithHeap([] { RunWithHeap(Throw); }), std::runtime_error);
  InAnotherThread(Shake);
}

HEAP_TEST(Exception, FromRunWithoutHeapTakesTheHeapBack) {
  RunWithHeap([] {
    EXPECT_THROW(RunWithoutHeap(Throw), std::runtime_error);
    EXPECT_TRUE(IsChain(MakeChain(3), 3));
    Shake();
  });
}

// Passing its address makes the sanitizer move a local.
[[gnu::noinline]] void Store(Node** local, Node* value) {
  *static_cast<Node* volatile*>(local) = value;
}

HEAP_TEST(BlockedThread, KeepsAnObjectInPlace) {
  InAnotherThread([] {
    Pointer<Node> node;
    Node* raw = nullptr;
    InOwnFrame([&] {
      MakeChain(8);
      node = Make<Node>();
      Store(&raw, node.get());
    });
    RunWithoutHeap([] { InAnotherThread(Shake); });
    EXPECT_TRUE(raw == node);
  });
}

HEAP_TEST(AbandonedThread, LosesItsPointers) {
  InAnotherThread([] {
    alignas(Pointer<Node>) unsigned char never_destroyed[sizeof(Pointer<Node>)];
    ::new (never_destroyed) Pointer<Node>(MakeChain(3));
    EXPECT_EQ(Survivors(), 3U);
    AbandonStack();
  });
  EXPECT_EQ(Survivors(), 0U);
}

}  // namespace
}  // namespace gc_test::host_test
