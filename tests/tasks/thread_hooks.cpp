// The hooks that make a host's threads into tasks. They take turns in the order of their coming: a
// plain std::mutex lets its last owner take it straight back.

#include <condition_variable>
#include <mutex>

#include "tenure/hooks.hpp"

namespace {
std::mutex mutex;
std::condition_variable turn_has_ended;
unsigned next_ticket = 0, served = 0;
thread_local char identity;
}  // namespace

void tenure::LockHeap() {
  std::unique_lock lock(mutex);
  turn_has_ended.wait(lock, [ticket = next_ticket++] { return served == ticket; });
}

void tenure::UnlockHeap() {
  const std::lock_guard lock(mutex);
  ++served;
  turn_has_ended.notify_all();
}

const void* tenure::CurrentTask() { return &identity; }
