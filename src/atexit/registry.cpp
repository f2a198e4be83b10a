#include "registry.hpp"

#include <cstdint>

#include "../port/callable.hpp"
#include "../port/critical_section.hpp"
#include "../port/halt.hpp"
#include "../port/opaque.hpp"
#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"

namespace tenure {
namespace internal {

AtexitRegistry atexit_registry;

namespace {

AtexitRegistry& list = atexit_registry;

}  // namespace

[[gnu::noinline]] std::uint32_t EnterWithoutHole() {
  for (;;) {
    const std::uint32_t state = EnterCritical();
    if (list.hole == list.used) return state;
    AtexitEntry* hole = &tenure_atexit_pool.entries[list.hole++];
    hole[0] = hole[1];
    ExitCritical(state);
  }
}

TENURE_OPAQUE void RunAtexitEntries(int status, const void* module) {
  const auto thread_locals_first = [module] {
    if (module == nullptr && list.finalize_thread_locals != nullptr) list.finalize_thread_locals();
  };
  const auto run = [status](void (*handler)(void*), void* argument, const void* owner) {
    if (!port::IsCallable(handler)) return;  // Null, or another task's thread_local.
    if (owner != OnExitModule()) return handler(argument);
    const auto erased = reinterpret_cast<void (*)()>(handler);
    reinterpret_cast<void (*)(int, void*)>(erased)(status, argument);
  };
  TakeEntries(module, thread_locals_first, run);
}

}  // namespace internal

using internal::list;

TENURE_OPAQUE int RegisterAtexit(void (*handler)(void*), void* argument, const void* module) {
  const std::uint32_t state = internal::EnterWithoutHole();
  // Volatile, or link-time optimisation would drop the symbol by which tools find the pool.
  const volatile std::size_t& capacity = tenure_atexit_pool.capacity;
  constexpr Fault kNone{};
  Fault fault = kNone;
  if ((list.history & internal::kSealed) != 0) {
    fault = Fault::kAtexitSealed;
  } else if (list.used == capacity) {
    ++list.refused;
    fault = Fault::kAtexitPoolFull;
  } else {
    tenure_atexit_pool.entries[list.used] = {handler, argument, module};
    list.hole = ++list.used;
    list.history += internal::kRegistration;
    if (list.used > list.peak) list.peak = list.used;
  }
  ExitCritical(state);
  if (fault == kNone) return 0;

  // Not through `Fail`, which the smallest programs would link for this alone.
  OnFault(fault, argument);
  if (fault == Fault::kAtexitSealed) internal::port::Halt(fault, argument);
  return -1;
}

void Finalize(const void* module) { internal::RunAtexitEntries(0, module); }

void SealAtexit() {
  const internal::port::CriticalSection lock;
  list.history |= internal::kSealed;
}

AtexitStats GetAtexitStats() {
  const internal::port::CriticalSection lock;
  return {tenure_atexit_pool.capacity, list.used, list.peak, list.refused};
}

}  // namespace tenure
