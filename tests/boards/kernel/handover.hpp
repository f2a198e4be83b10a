// A mutex and a semaphore that go straight to a task that waits, as RTX's and ThreadX's do. The
// caller is `Masked`.

#ifndef TENURE_TESTS_BOARDS_KERNEL_HANDOVER_HPP_
#define TENURE_TESTS_BOARDS_KERNEL_HANDOVER_HPP_

#include "kernel.hpp"

namespace kernel {

/// Its owner has the highest priority of those that wait for any mutex that it owns.
class Mutex {
 public:
  void Open();
  bool Take(std::uint32_t ticks);

  /// Gives false unless the caller owns it.
  bool Give();

  /// Gives every mutex of a task that is ending.
  static void GiveAllOf(const Task& task);

  /// Ends whatever inheritance no longer has a reason.
  static void Reconsider(Task& task);

  /// The owner of the mutex at this address, or null if there is none there.
  static Task* OwnerOf(const void* address);

 private:
  void HandOver();

  Task* owner_;
  Mutex* next_;
};

class Semaphore {
 public:
  void Open(std::uint32_t count) { count_ = count; }
  bool Take(std::uint32_t ticks);
  void Give();

 private:
  std::uint32_t count_;
};

}  // namespace kernel

#endif  // TENURE_TESTS_BOARDS_KERNEL_HANDOVER_HPP_
