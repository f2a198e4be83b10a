#ifndef TENURE_SRC_ATEXIT_REGISTRY_HPP_
#define TENURE_SRC_ATEXIT_REGISTRY_HPP_

#include <cstddef>

#include "tenure/internal/atexit_pool.hpp"

namespace tenure::internal {

/// The list's state. All zeros is an empty list, so it works before any constructor has run.
///
/// Entries lie oldest first in `[0, top)` and have no room for links. Taking one from the middle
/// leaves a hole, which rises to the top one entry per critical section. There is at most one hole,
/// and whoever needs it gone moves it, so nobody waits for an interrupted caller.
struct AtexitRegistry {
  std::size_t top;
  std::size_t above_hole;     ///< The index just above the hole, or zero if there is none.
  std::size_t registrations;  ///< Only compared: a change sends a search back to the top.
  std::size_t peak;
  std::size_t refused;
  bool sealed;
};

extern AtexitRegistry atexit_registry;

/// As an entry's module, marks a handler from `on_exit`, which takes the status first.
inline const void* OnExitModule() { return &atexit_registry; }

/// `Finalize`, with the status that `on_exit` handlers receive.
void RunAtexitEntries(int status, const void* module);

}  // namespace tenure::internal

#endif  // TENURE_SRC_ATEXIT_REGISTRY_HPP_
