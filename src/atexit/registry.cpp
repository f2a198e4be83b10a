#include "registry.hpp"

#include <cstdint>

#include "../port/critical_section.hpp"
#include "../port/opaque.hpp"
#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure {
namespace internal {

AtexitRegistry atexit_registry;

namespace {

AtexitRegistry& list = atexit_registry;

// `EnterCritical`, at a moment when the entries fill `[0, used)` without a gap.
[[gnu::noinline]] std::uint32_t EnterWithoutHole() {
  for (;;) {
    const std::uint32_t state = EnterCritical();
    if (list.hole == list.used) return state;
    AtexitEntry* hole = &tenure_atexit_pool.entries[list.hole++];
    hole[0] = hole[1];
    ExitCritical(state);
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
  std::size_t searched = SIZE_MAX;
  std::size_t registrations = 0;
  for (;;) {
    const std::uint32_t state = EnterWithoutHole();
    if (registrations != list.registrations || searched > list.used) searched = list.used;
    registrations = list.registrations;
    if (searched == 0) return ExitCritical(state);

    AtexitEntry entry = tenure_atexit_pool.entries[--searched];
    if (module == nullptr || entry.module == module) {
      list.hole = searched;
      --list.used;
    } else {
      entry.handler = nullptr;
    }
    ExitCritical(state);
    if (entry.handler != nullptr) Run(entry, status);
  }
}

}  // namespace internal

using internal::list;

TENURE_OPAQUE int RegisterAtexit(void (*handler)(void*), void* argument, const void* module) {
  const std::uint32_t state = internal::EnterWithoutHole();
  if (list.sealed) {
    ExitCritical(state);
    internal::Fail(Fault::kAtexitSealed, argument);
  }
  // Volatile, or link-time optimisation would drop the symbol by which tools find the pool.
  if (list.used == static_cast<const volatile std::size_t&>(tenure_atexit_pool.capacity)) {
    ++list.refused;
    ExitCritical(state);
    OnFault(Fault::kAtexitPoolFull, argument);
    return -1;
  }
  tenure_atexit_pool.entries[list.used] = {handler, argument, module};
  list.hole = ++list.used;
  ++list.registrations;
  if (list.used > list.peak) list.peak = list.used;
  ExitCritical(state);
  return 0;
}

void Finalize(const void* module) { internal::RunAtexitEntries(0, module); }

void SealAtexit() {
  const internal::port::CriticalSection lock;
  list.sealed = true;
}

AtexitStats GetAtexitStats() {
  const internal::port::CriticalSection lock;
  return {tenure_atexit_pool.capacity, list.used, list.peak, list.refused};
}

}  // namespace tenure
