// On a host, threads stand in for tasks.

#include <mutex>
#include <thread>

#include "fixture.hpp"

namespace gc_test::threads_test {
namespace {

HEAP_TEST(Threads, ShareTheHeapUnderAMutex) {
  std::mutex mutex;
  Pointer<Node> chain;
  const auto work = [&] {
    for (int i = 0; i < 50; ++i) {
      const std::lock_guard lock(mutex);
      RunWithHeap([&] {
        Node* const raw = (chain = Make<Node>(0, chain)).get();
        Churn();
        raw->value = raw->next ? raw->next->value + 1 : 1;
      });
    }
  };
  std::thread other(work);
  work();
  other.join();
  EXPECT_TRUE(IsChain(chain, 100));
}

HEAP_FAULT_TEST(Threads, EnterWhileAnotherIsInside, Fault::kHeapBusy) {
  RunWithHeap([] { std::thread([] { RunWithHeap([] {}); }).join(); });
}

}  // namespace
}  // namespace gc_test::threads_test
