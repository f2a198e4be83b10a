#ifndef TENURE_SRC_ATEXIT_REGISTRY_HPP_
#define TENURE_SRC_ATEXIT_REGISTRY_HPP_

#include <cstddef>

#include "tenure/internal/atexit_pool.hpp"

namespace tenure::internal {

/// The list's state. All zeros is an empty list, so it works before any constructor has run.
///
/// Entries lie oldest first in slots `[0, used]`, all but the slot `hole`. They have no room for
/// links, so taking one from the middle leaves the hole there, and it rises back to `used` by one
/// slot per critical section. Whoever needs it gone moves it: nobody waits for a caller that was
/// interrupted.
struct AtexitRegistry {
  std::size_t used;
  std::size_t hole;
  std::size_t registrations;  ///< Only compared: a change sends a search back to the newest entry.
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
