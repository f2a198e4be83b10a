#ifndef TENURE_SRC_ATEXIT_REGISTRY_HPP_
#define TENURE_SRC_ATEXIT_REGISTRY_HPP_

#include <cstddef>
#include <cstdint>

#include "tenure/hooks.hpp"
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
  std::size_t history;  ///< `kSealed`, plus `kRegistration` for each one so far.
  std::size_t peak;
  std::size_t refused;
  /// Set while a thread_local may be waiting. A pointer, so that other programs link none of that.
  void (*finalize_thread_locals)();
};

inline constexpr std::size_t kSealed = 1;
inline constexpr std::size_t kRegistration = 2;

extern AtexitRegistry atexit_registry;

/// As an entry's module, marks a handler from `on_exit`, which takes the status first.
inline const void* OnExitModule() { return &atexit_registry; }

/// `EnterCritical`, at a moment when the entries fill `[0, used)` without a gap.
std::uint32_t EnterWithoutHole();

/// Takes the module's entries from the list, newest first; null means every module. Each look at
/// the list comes after `prepare()`, and before `run(handler, argument, module)`, whose handler is
/// null if nothing was taken. Both are called outside the critical section, and may change the
/// list.
template <typename Prepare, typename Run>
[[gnu::always_inline]] inline void TakeEntries(const void* module, Prepare prepare, Run run) {
  AtexitRegistry& list = atexit_registry;
  // No entry at or above this index matches. Entries only ever move down, so that stays true until
  // the next registration.
  std::size_t searched = SIZE_MAX;
  std::size_t history = 0;
  for (;;) {
    prepare();
    const std::uint32_t state = EnterWithoutHole();
    if (history != list.history || searched > list.used) searched = list.used;
    history = list.history;
    if (searched == 0) return ExitCritical(state);

    auto [handler, argument, owner] = tenure_atexit_pool.entries[--searched];
    if (module == nullptr || owner == module) {
      list.hole = searched;
      --list.used;
    } else {
      handler = nullptr;
    }
    ExitCritical(state);
    run(handler, argument, owner);
  }
}

/// `Finalize`, with the status that `on_exit` handlers receive.
void RunAtexitEntries(int status, const void* module);

}  // namespace tenure::internal

#endif  // TENURE_SRC_ATEXIT_REGISTRY_HPP_
