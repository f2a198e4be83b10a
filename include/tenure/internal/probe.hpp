// Asks the compiler whether a type's destructor does anything but drop handles.
//
// For `struct Node { Pointer<Node> next; };` it does not, so the type is *quiet*: the collector
// frees a dead one without a call. Any other effect, even an `assert`, makes a type *loud*. Dead
// loud objects are put in order and destroyed, by code that only a loud type links.

#ifndef TENURE_INTERNAL_PROBE_HPP_
#define TENURE_INTERNAL_PROBE_HPP_

#include "tenure/internal/units.hpp"

namespace tenure::internal {

/// The code that orders and runs destructors.
struct Ordering;
extern const Ordering kOrdering;

/// Always false, but no optimiser can see that.
[[gnu::const]] bool ProbeRuns() noexcept;

/// A call that `flatten` has marked would not count as the same call in `IsProbing`.
TENURE_INTERNAL_FAST bool ProbeRunsUnmarked() noexcept { return ProbeRuns(); }

/// Whether this code has been inlined into a `Probe`. Every handle's destructor does nothing then.
TENURE_INTERNAL_FAST bool IsProbing() noexcept {
  return __builtin_constant_p(ProbeRuns()) != 0 && ProbeRuns();
}

/// Gives `&kOrdering` for a loud `T`, and null for a quiet one.
///
/// The branch is never taken. If the destructor in it has no effect, the compiler drops the whole
/// branch, and with it the record that the result is read from. So whatever keeps the compiler from
/// seeing that, such as `-O0`, makes the type loud, which costs only time and flash.
template <typename T>
[[gnu::flatten, gnu::noinline]] const Ordering* Probe(void* never_used) noexcept {
  if (ProbeRunsUnmarked() && port::LeaveRecord<Probe<T>, &kOrdering>()) {
#ifdef __clang__  // It drops a destructor's stores to the object itself only if that is a local.
    never_used = __builtin_memcpy(__builtin_alloca_with_align(sizeof(T), 8 * alignof(T)),
                                  never_used, sizeof(T));
#endif
    static_cast<T*>(never_used)->T::~T();
  }
  return port::ReadRecord<Probe<T>, &kOrdering>();
}

/// Whether this handle lies in the collected object that is being destroyed. The memory of such a
/// container is a dead object too, and its elements are destroyed in their own turn.
bool IsInDyingObject(const void* handle) noexcept;

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_PROBE_HPP_
