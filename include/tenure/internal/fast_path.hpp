// The only words of the collector's state that inline code uses.

#ifndef TENURE_INTERNAL_FAST_PATH_HPP_
#define TENURE_INTERNAL_FAST_PATH_HPP_

#include <cstddef>

#include "tenure/internal/units.hpp"

namespace tenure::internal {

class ScopedLink;

/// All zero sends every allocation down its slow path.
struct FastPath {
  // Space: the free granules that allocation bumps through.
  Granule cursor, limit;
  Word base;                  // The address of granule 0.
  Bits* starts;               // Per granule: an object begins here.
  std::size_t largest_young;  // An object of more granules takes the slow path.
  Word young_destructible;    // Made non-zero when an object with a destructor is allocated.

  // The program's own list nodes. They may outlast a heap.
  ScopedLink *uses, *no_collect_scopes;
};

static_assert(offsetof(FastPath, limit) == offsetof(FastPath, cursor) + kWordBytes &&
                  offsetof(FastPath, starts) == offsetof(FastPath, base) + kWordBytes,
              "port::LoadPair reads each of these pairs with one instruction");

extern FastPath fast_path;

/// Puts a node at the head of a list. GCC cannot see that a local's destructor takes it off again.
template <typename Node>
TENURE_INTERNAL_FAST void ListLocal(Node*& head, Node* node) {
#pragma GCC diagnostic push
#if __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
  head = node;
#pragma GCC diagnostic pop
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_FAST_PATH_HPP_
