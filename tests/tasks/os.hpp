// The few calls of a kernel that the tests need. Each file in os/ makes them for one kernel, so the
// same tests run on every adapter. A larger number is a higher priority, from 1 to 6.

#ifndef TENURE_TESTS_TASKS_OS_HPP_
#define TENURE_TESTS_TASKS_OS_HPP_

#include <cstddef>
#include <cstdint>

namespace os {

/// Room for any kernel's control block, whose address is also its handle.
struct alignas(8) Block {
  template <typename T>
  T* As() {
    static_assert(sizeof(T) <= sizeof bytes);
    return reinterpret_cast<T*>(bytes);
  }

  unsigned char bytes[256];
};

/// Starts the kernel, after calling `prepare` where the first tasks and semaphores can be created.
void Start(void (*prepare)());

/// The program defines this, and the tick's handler calls it.
void OnTick();

/// `entry` must not return. The block may be that of a task that has been deleted.
void Create(Block& task, void (*entry)(void*), void* argument, unsigned priority, void* stack,
            std::size_t bytes);

/// The kernel's plain calls, with nothing added.
void Delete(Block& task);
void DeleteSelf();
void Suspend(Block& task);

const void* Self();
void Delay(std::uint32_t ticks);
void Yield();
std::uint32_t Now();

void LockScheduler();
void UnlockScheduler();

/// It counts to four at most.
class Semaphore {
 public:
  void Open(unsigned count);
  void Take();
  void Give();
  void GiveInHandler();

 private:
  Block block_;
};

/// It lends its owner the priority of a waiter.
class Mutex {
 public:
  void Open();
  void Lock();
  void Unlock();

 private:
  Block block_;
};

}  // namespace os

#endif  // TENURE_TESTS_TASKS_OS_HPP_
