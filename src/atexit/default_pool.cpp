// The pool of a program without TENURE_ATEXIT_POOL. It has a file to itself so that, as an archive
// member, it stays out of every other program even without --gc-sections.

#include "tenure/internal/atexit_pool.hpp"

namespace {

constexpr std::size_t kDefaultCapacity = 64;
tenure::internal::AtexitEntry default_entries[kDefaultCapacity];

}  // namespace

// C++ knows this by another name than the linker does. Otherwise, where all the sources are joined
// into one, GCC would copy its value into the code, weak or not, and ignore the program's own pool.
extern const tenure::internal::AtexitPool kTenureDefaultPool asm("tenure_atexit_pool");
[[gnu::weak, gnu::used]] extern const tenure::internal::AtexitPool kTenureDefaultPool = {
    default_entries, kDefaultCapacity};
