#include "registry.hpp"

#include "../port/critical_section.hpp"
#include "tenure/atexit.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure {
namespace internal {

AtexitRegistry atexit_registry;

namespace {

AtexitRegistry& list = atexit_registry;

std::size_t Used() { return list.top - (list.above_hole != 0 ? 1 : 0); }

// Moves the hole up by one entry, or off the top.
[[gnu::noinline]] void RaiseHole() {
  const std::size_t above = list.above_hole;
  if (above == list.top) {
    list.top = above - 1;
    list.above_hole = 0;
  } else {
    AtexitEntry* next = &tenure_atexit_pool.entries[above];
    next[-1] = *next;
    list.above_hole = above + 1;
  }
}

void Run(const AtexitEntry& entry, int status) {
  if (entry.module == OnExitModule()) {
    const auto erased = reinterpret_cast<void (*)()>(entry.handler);
    reinterpret_cast<void (*)(int, void*)>(erased)(status, entry.argument);
  } else {
    entry.handler(entry.argument);
  }
}

}  // namespace

void RunAtexitEntries(int status, const void* module) {
  // No entry at or above this index matches. Entries only ever move down, so that stays true until
  // the next registration.
  std::size_t searched = 0;
  std::size_t registrations = 0;
  for (;;) {
    AtexitEntry entry;
    {
      const port::CriticalSection lock;
      if (list.above_hole != 0) {
        RaiseHole();
        continue;
      }
      if (registrations != list.registrations || searched > list.top) searched = list.top;
      registrations = list.registrations;
      if (searched == 0) return;
      entry = tenure_atexit_pool.entries[--searched];
      if (module != nullptr && entry.module != module) continue;
      list.above_hole = searched + 1;
    }
    if (entry.handler != nullptr) Run(entry, status);
  }
}

}  // namespace internal

using internal::list;

int RegisterAtexit(void (*handler)(void*), void* argument, const void* module) {
  if (list.sealed) internal::Fail(Fault::kAtexitSealed, argument);
  for (;;) {
    const internal::port::CriticalSection lock;
    if (list.top < tenure_atexit_pool.capacity) {
      tenure_atexit_pool.entries[list.top++] = {handler, argument, module};
      ++list.registrations;
      if (internal::Used() > list.peak) ++list.peak;
      return 0;
    }
    if (list.above_hole == 0) {
      ++list.refused;
      break;
    }
    internal::RaiseHole();
  }
  OnFault(Fault::kAtexitPoolFull, argument);
  return -1;
}

void Finalize(const void* module) { internal::RunAtexitEntries(0, module); }

void SealAtexit() { list.sealed = true; }

AtexitStats GetAtexitStats() {
  const internal::port::CriticalSection lock;
  return {tenure_atexit_pool.capacity, internal::Used(), list.peak, list.refused};
}

}  // namespace tenure
