// The slots outside the arena. Their area holds, from its start: a zero, the stack of recent slots,
// spare room, and the root pages in address order.

#ifndef TENURE_SRC_GC_ROOTS_HPP_
#define TENURE_SRC_GC_ROOTS_HPP_

#include "arena.hpp"
#include "tenure/internal/slot.hpp"

namespace tenure::internal {

inline constexpr std::size_t kRecentSlots = 16;
inline constexpr std::size_t kRootPageBytes = kBitsPerUnit * kWordBytes;

/// The zero under the recent slots, which no slot's address equals.
TENURE_INTERNAL_FAST SlotAddress* RecentBottom() { return heap_state.recent_end - kRecentSlots; }

/// While no slot is recent, everything from here to the first page is unused.
TENURE_INTERNAL_FAST RootPage* SpareRoom() {
  return reinterpret_cast<RootPage*>(RecentBottom() + 1);
}

/// For `last_page`: no slot lies at the very end of memory, so it is never written.
inline RootPage* NoPage() {
  static constexpr RootPage kNoPage{0 - kRootPageBytes, 0};
  return const_cast<RootPage*>(&kNoPage);
}

/// The filed roots in the page that starts at this address. O(log pages).
Bits RootsInPage(Word page_address);

/// Calls `visit(AnyWord* slot)` for each filed root.
template <typename Visit>
TENURE_INTERNAL_FAST void ForEachRoot(Visit visit) {
  for (const RootPage* page = heap_state.pages; page != heap_state.pages_end; ++page) {
    auto* const words = reinterpret_cast<AnyWord*>(page->address);
    for (Bits slots = page->slots; slots != 0;) visit(words + TakeFirstBit(slots));
  }
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_HPP_
