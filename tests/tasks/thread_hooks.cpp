// The hooks that make a host's threads into tasks.

#include <mutex>

#include "tenure/hooks.hpp"

namespace {
std::mutex heap_mutex;
thread_local char identity;
}  // namespace

void tenure::LockHeap() { heap_mutex.lock(); }
void tenure::UnlockHeap() { heap_mutex.unlock(); }
const void* tenure::CurrentTask() { return &identity; }
