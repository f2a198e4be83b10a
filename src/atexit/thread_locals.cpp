// A thread_local's destructor is an entry whose module stands for its task. No other task may run
// it: the object may be in use, and an array's destructor finds its object through the thread
// pointer. So it is stored uncallable, and finalizing everything from another task only drops it.

#include "thread_locals.hpp"

#include <cstdint>

#include "../port/callable.hpp"
#include "../port/opaque.hpp"
#include "../port/thread_pointer.hpp"
#include "registry.hpp"
#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/tasks/services.hpp"

namespace tenure {
namespace internal {
namespace {

// Inverted, because the program may use its task's address as a module too, and null means all.
const void* ModuleOf(const void* task) {
  return reinterpret_cast<const void*>(~reinterpret_cast<std::uintptr_t>(task));
}

const void* TaskModule() {
  const void* const task = CurrentTask();
  return ModuleOf(task != nullptr ? task : port::ThreadPointer());
}

void DropThreadLocals(const void* task) {
  TakeEntries(ModuleOf(task), [] {}, [](void (*)(void*), void*, const void*) {});
}

// Finalizing everything asks before each entry, and would be quadratic if this stayed set.
void FinalizeThreadLocalsOnce() {
  FinalizeThreadLocals();
  atexit_registry.finalize_thread_locals = nullptr;
}

}  // namespace

void (*drop_thread_locals)(const void* task) = nullptr;

TENURE_OPAQUE int RegisterThreadLocal(void (*destructor)(void*), void* object) {
  drop_thread_locals = DropThreadLocals;
  const int result = RegisterAtexit(port::MakeUncallable(destructor), object, TaskModule());
  atexit_registry.finalize_thread_locals = FinalizeThreadLocalsOnce;
  return result;
}

}  // namespace internal

void FinalizeThreadLocals() {
  const auto destroy = [](void (*destructor)(void*), void* object, const void* /*task*/) {
    if (destructor != nullptr) internal::port::MakeCallable(destructor)(object);
  };
  internal::TakeEntries(internal::TaskModule(), [] {}, destroy);
}

}  // namespace tenure
