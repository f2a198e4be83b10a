// Only a caller that has the heap may change a container or call a `Function`, because a collection
// that was interrupted may be copying its memory. The write barrier checks that for a change to a
// slot. These check it for a change that need touch none, such as `pop_back` on a `Vector<int>`.

#ifndef TENURE_INTERNAL_CONTAINERS_ADMIT_HPP_
#define TENURE_INTERNAL_CONTAINERS_ADMIT_HPP_

#include "tenure/internal/units.hpp"

namespace tenure::internal {

/// Not null once tasks share the heap.
struct Sharing;
extern const Sharing* sharing;

/// Whether the caller is a handler, or may be a task without the heap.
TENURE_INTERNAL_FAST bool IsCallerInDoubt() noexcept {
  return TENURE_INTERNAL_UNLIKELY((port::ExceptionNumber() | reinterpret_cast<Word>(sharing)) != 0);
}

void AdmitCallerSlowly() noexcept;

/// `kHeapInInterrupt` in a handler, and `kUnknownStack` in a task that does not have the heap.
TENURE_INTERNAL_FAST void AdmitCallerInline() noexcept {
  if (IsCallerInDoubt()) AdmitCallerSlowly();
}

/// The same, in the four bytes of a call where the build is for size.
TENURE_INTERNAL_ENTRY void AdmitCaller() noexcept { AdmitCallerInline(); }

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_ADMIT_HPP_
