// The only words of the collector's state that inline code uses.

#ifndef TENURE_INTERNAL_FAST_PATH_HPP_
#define TENURE_INTERNAL_FAST_PATH_HPP_

#include <cstddef>

#include "tenure/internal/units.hpp"

namespace tenure::internal {

/// A type of its own, so that the compiler knows that no other store changes a recent slot.
enum class SlotAddress : Word {};

class ScopedLink;

/// Each group has one owner in src/gc. All zero sends every operation down its slow path.
struct FastPath {
  // Space: the free granules that allocation bumps through.
  Granule cursor, limit;
  Word base;                  // The address of granule 0.
  Bits* starts;               // Per granule: an object begins here.
  std::size_t largest_young;  // An object of more granules takes the slow path.
  Word young_destructible;    // Made non-zero when an object with a destructor is allocated.

  // Barrier: which stores the collector must hear of.
  Word young_base;  // The young window, where a new slot needs only its bit in `young_slots`.
  std::size_t young_words;
  Word guard_base;  // Outside the guard, a slot that is not null can simply be overwritten.
  std::size_t guard_bytes;
  Bits* young_slots;
  Word released;                         // Made non-zero when a reference is dropped.
  SlotAddress *recent_top, *recent_end;  // The stack of the slots that were registered last.

  // Mutators: the program's own list nodes. They may outlast a heap.
  ScopedLink *uses, *no_collect_scopes;
};

static_assert(offsetof(FastPath, limit) == offsetof(FastPath, cursor) + kWordBytes &&
                  offsetof(FastPath, starts) == offsetof(FastPath, base) + kWordBytes &&
                  offsetof(FastPath, young_words) == offsetof(FastPath, young_base) + kWordBytes &&
                  offsetof(FastPath, guard_bytes) == offsetof(FastPath, guard_base) + kWordBytes &&
                  offsetof(FastPath, recent_end) == offsetof(FastPath, recent_top) + kWordBytes,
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
