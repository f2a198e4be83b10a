// What a host shows best: exceptions through a handover, hooks written by hand, and locals that a
// sanitizer has moved.

#include <new>
#include <stdexcept>
#include <thread>

#include "../../src/gc/tasks/waiters.hpp"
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

// These hooks have no `TryLockHeap`, so the default must take the mutex that `UnlockHeap` gives.
HEAP_TEST(Try, WorksWithoutItsOwnHook) {
  EXPECT_TRUE(TryRunWithHeap([] {
    std::thread([] { EXPECT_FALSE(TryRunWithHeap(Throw)); }).join();
    Shake();
  }));
  EXPECT_THROW(TryRunWithHeap(Throw), std::runtime_error);
  InAnotherThread(Shake);
}

TEST(Waiters, CountsMoreThanItCanList) {
  internal::Waiters waiters;
  for (std::uintptr_t place = 1; place <= 20; ++place) waiters.Add(place);
  EXPECT_TRUE(waiters.Forget(3, 4));
  for (std::uintptr_t step = 0; step != 20; ++step) {
    const std::uintptr_t place = step * 7 % 20 + 1;
    EXPECT_TRUE(waiters.any());
    if (place != 3) waiters.Remove(place);
  }
  EXPECT_FALSE(waiters.any());
}

TEST(Waiters, OneThatWasForgottenDoesNotTakeAnotherWithIt) {
  internal::Waiters waiters;
  waiters.Add(100);
  waiters.Add(200);
  EXPECT_TRUE(waiters.Forget(90, 110));
  waiters.Remove(100);
  EXPECT_TRUE(waiters.any());
  waiters.Remove(200);
  EXPECT_FALSE(waiters.any());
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
