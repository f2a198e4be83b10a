// The pool of a program without TENURE_ATEXIT_POOL. It has a file to itself so that, as an archive
// member, it stays out of every other program even without --gc-sections.

#include "tenure/internal/atexit_pool.hpp"

namespace {

constexpr std::size_t kDefaultCapacity = 64;
tenure::internal::AtexitEntry default_entries[kDefaultCapacity];

}  // namespace

extern "C" [[gnu::weak, gnu::used]] const tenure::internal::AtexitPool tenure_atexit_pool = {
    default_entries, kDefaultCapacity};
