// Static destructors and atexit handlers from a fixed pool. Linking `tenure::atexit` is enough to
// get them; this header is for sizing the pool and for running it without `exit()`.

#ifndef TENURE_ATEXIT_HPP_
#define TENURE_ATEXIT_HPP_

#include <cstddef>

#include "tenure/internal/atexit_pool.hpp"

/// Sets the pool's capacity, which is otherwise 64. Write it once, at global scope in a source file
/// of the executable. An entry is three pointers. Leave it out if the build fits the pool, as
/// CMake's `tenure_fit_atexit_pool` does.
#define TENURE_ATEXIT_POOL(capacity)                                                      \
  static_assert((capacity) > 0,                                                           \
                "TENURE_ATEXIT_POOL needs room for one entry or more; to store nothing, " \
                "link tenure::atexit_discard");                                           \
  static ::tenure::internal::AtexitEntry tenure_atexit_entries[capacity];                 \
  extern "C" [[gnu::used]] const ::tenure::internal::AtexitPool tenure_atexit_pool = {    \
      tenure_atexit_entries, (capacity)}

namespace tenure {

struct AtexitStats {
  std::size_t capacity;  ///< Entries that the pool can hold.
  std::size_t used;      ///< Entries waiting to run.
  std::size_t peak;      ///< The most that have waited at once.
  std::size_t refused;   ///< Registrations that found the pool full.
};

/// O(1).
AtexitStats GetAtexitStats();

/// Adds `handler(argument)` to the list, and returns zero. A null handler runs nothing.
///
/// A full pool is `kAtexitPoolFull`, and gives non-zero if `OnFault` returns. Safe from interrupts
/// and tasks, and before any constructor has run. O(1), except while one module is being
/// finalized: then it first closes the gap that the last entry left, in O(newer entries).
int RegisterAtexit(void (*handler)(void*), void* argument, const void* module = nullptr);

/// Runs the module's entries, newest first, each once. Null means every module.
///
/// Everything costs O(entries); one module costs O(newer entries) for each entry that it runs.
/// Interrupts stay enabled while a handler runs, and a handler may register or finalize.
void Finalize(const void* module = nullptr);

/// Destroys the calling task's thread_locals, newest first. A task calls it as it ends; `exit` and
/// `Finalize()` call it before they run anything else. Costs as finalizing one module does. On a
/// host it does nothing, because the host's runtime destroys them when the thread ends.
void FinalizeThreadLocals();

/// From here on, a registration is `kAtexitSealed`. Finalizing still works.
void SealAtexit();

}  // namespace tenure

#endif  // TENURE_ATEXIT_HPP_
