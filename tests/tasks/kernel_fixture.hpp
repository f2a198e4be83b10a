// What the tests that run under a kernel share.
//
//     TASK_TEST(Suite, Name) { ... }
//
// runs its body as a task of priority 1, once on each heap that a HEAP_TEST gets.

#ifndef TENURE_TESTS_TASKS_KERNEL_FIXTURE_HPP_
#define TENURE_TESTS_TASKS_KERNEL_FIXTURE_HPP_

#include <iterator>

#include "fixture.hpp"
#include "os.hpp"

#define TASK_TEST(suite, name)                                          \
  void suite##_##name##_Task();                                         \
  HEAP_TEST(suite, name) { gc_test::RunAsTask(suite##_##name##_Task); } \
  void suite##_##name##_Task()

#define TASK_FAULT_TEST(suite, name, fault)                                                 \
  void suite##_##name##_Task();                                                             \
  HEAP_FAULT_TEST(suite, name, fault) { gc_test::RunAsTask(suite##_##name##_Task, false); } \
  void suite##_##name##_Task()

namespace gc_test {

/// Starts the scheduler, which takes the main stack. So once `body` has returned and the heap is
/// found sound, the board is reset for the next test.
void RunAsTask(void (*body)(), bool may_return = true);

/// The same, from below a local that lies deeper in the main stack than any handler reaches.
void RunAsTaskWithALocalOfMain(void (*body)());

/// Checks that objects move, unless that local points to them. The caller has the heap.
void ExpectHeldByTheLocalOfMain();

/// Ends the test there and then, as one that has passed.
[[noreturn]] void Pass();

struct Task {
  /// Waits until the body has returned. The caller does not have the heap.
  void Join() const;

  /// Deletes it with the kernel's plain call, and overwrites its stack.
  void Delete();

  /// The same after `AbandonStack`, as hand-written hooks require. The caller has the heap.
  void Kill();

  /// Starts it, or starts it again once it has been deleted.
  void Start(void (*new_body)(), unsigned priority);

  void (*body)();
  volatile bool has_finished;
  os::Block control;
  alignas(8) std::uint32_t stack[2048];
};

/// Of a priority above the caller's, it runs at once.
Task& Spawn(void (*body)(), unsigned priority = 2);

/// A queue of four, for one sender and one receiver at a time.
template <typename Item>
class Mailbox {
 public:
  void Open() {
    room_.Open(kCapacity);
    filled_.Open(0);
  }
  void Send(Item item = {}) {
    room_.Take();
    items_[sent_++ % kCapacity] = item;
    filled_.Give();
  }
  Item Receive() {
    filled_.Take();
    const Item item = items_[received_++ % kCapacity];
    room_.Give();
    return item;
  }

 private:
  static constexpr unsigned kCapacity = 4;
  os::Semaphore room_, filled_;
  unsigned sent_, received_;
  Item items_[kCapacity];
};

/// Each waits until another task calls `Unblock`. `Block` gives up the heap meanwhile.
void Sleep();
void Block();
void Unblock();

/// Takes the heap, and calls `then` while a local keeps a chain of three nodes.
void WithAChain(void (*then)());

/// If set, every tick's handler calls it.
extern void (*volatile on_tick)();

}  // namespace gc_test

#endif  // TENURE_TESTS_TASKS_KERNEL_FIXTURE_HPP_
