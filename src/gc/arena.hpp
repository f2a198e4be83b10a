// Views of the arena that every phase shares: its addresses, maps and objects.

#ifndef TENURE_SRC_GC_ARENA_HPP_
#define TENURE_SRC_GC_ARENA_HPP_

#include "../port/copy.hpp"
#include "bitmap.hpp"
#include "tenure/internal/heap_state.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

TENURE_INTERNAL_FAST Granule ArenaEnd() { return heap_state.words / 2; }
TENURE_INTERNAL_FAST Range WholeArena() { return {0, ArenaEnd()}; }
TENURE_INTERNAL_FAST Range Nursery() { return {heap_state.nursery, ArenaEnd()}; }
TENURE_INTERNAL_FAST std::size_t BlocksFor(std::size_t granules) {
  return (granules + kBlockGranules - 1) / kBlockGranules;
}

TENURE_INTERNAL_FAST Bitmap Starts() { return Bitmap(heap_state.starts); }
TENURE_INTERNAL_FAST Bitmap Slots() { return Bitmap(heap_state.slots); }
TENURE_INTERNAL_FAST Bitmap Live() { return Bitmap(heap_state.live); }

TENURE_INTERNAL_FAST AnyWord* WordAt(std::size_t index) {
  return reinterpret_cast<AnyWord*>(heap_state.base) + index;
}

/// At least `ArenaEnd()` for an address outside the arena.
TENURE_INTERNAL_FAST Granule GranuleOf(Word address) {
  return (address - heap_state.base) / kGranuleBytes;
}

/// What a weak slot adds to its object's address.
TENURE_INTERNAL_FAST Word WeakBias() { return heap_state.words * kWordBytes; }

/// The granule that a registered slot's value refers to, strongly or weakly.
TENURE_INTERNAL_FAST Granule TargetOf(Word value) {
  const Granule granule = GranuleOf(value);
  return granule < ArenaEnd() ? granule : granule - ArenaEnd();
}

/// Doubles each of 16 bits: from a mask of granules to a mask of their words.
TENURE_INTERNAL_FAST Bits WordsOf(Bits granules) {
  if (kFavourSpeed && granules == 0) return 0;
  granules = (granules | (granules << 8)) & 0x00FF00FF;
  granules = (granules | (granules << 4)) & 0x0F0F0F0F;
  granules = (granules | (granules << 2)) & 0x33333333;
  granules = (granules | (granules << 1)) & 0x55555555;
  return granules * 3;
}

/// An object, by its header: the address of its `TypeInfo`, with flags in the low bits.
class Object {
 public:
  static constexpr Word kHeld = 1;   // In use, so it stays for this collection.
  static constexpr Word kFixed = 2;  // An Immovable was constructed in it.
  static constexpr Word kAged = 4;   // It has stayed in the nursery through a collection.
  static constexpr Word kFlags = 7;

  TENURE_INTERNAL_FAST explicit Object(Granule start) : header_(WordAt(2 * start)) {}
  TENURE_INTERNAL_FAST explicit Object(AnyWord* header) : header_(header) {}

  /// The object that this occupied granule is part of.
  TENURE_INTERNAL_FAST static Object Around(Granule granule) {
    return Object(Starts().PreviousSet(granule));
  }

  TENURE_INTERNAL_FAST AnyWord& header() const { return *header_; }
  TENURE_INTERNAL_FAST AnyWord* payload() const { return header_ + 1; }
  TENURE_INTERNAL_FAST const TypeInfo& type() const {
    return *reinterpret_cast<const TypeInfo*>(*header_ & ~kFlags);
  }
  void set_type(const TypeInfo& type) const {
    *header_ = reinterpret_cast<Word>(&type) | (*header_ & kFlags);
  }

  TENURE_INTERNAL_FAST std::size_t payload_bytes() const {
    const TypeInfo& info = type();
    return info.elements_offset == 0 ? info.size : info.elements_offset + *payload() * info.size;
  }
  TENURE_INTERNAL_FAST std::size_t granules() const { return GranulesFor(payload_bytes()); }

  /// Leaves behind a type with no destructor, and how many bytes away the copy is.
  TENURE_INTERNAL_FAST void CopyAndForward(Word distance, std::size_t size) const {
    port::CopyWordPairs(header_,
                        reinterpret_cast<void*>(reinterpret_cast<Word>(header_) + distance), size);
    header_[0] = reinterpret_cast<Word>(&kForwarded);
    header_[1] = distance;
  }
  TENURE_INTERNAL_FAST bool is_forwarded() const {
    return *header_ == reinterpret_cast<Word>(&kForwarded);
  }
  TENURE_INTERNAL_FAST Word distance_moved() const { return *payload(); }

  /// Whether its type, its contents or its use forbid moving it.
  TENURE_INTERNAL_FAST bool MustStay() const {
    const Mobility mobility = type().mobility;
    if (!TENURE_INTERNAL_LIKELY((*header_ & (kHeld | kFixed)) == 0)) {
      return (*header_ & kHeld) != 0 || mobility != Mobility::kRelocatable;
    }
    return mobility == Mobility::kMayPointInside ? PointsInside() : mobility > Mobility::kPlain;
  }

 private:
  static constexpr TypeInfo kForwarded{};

  // A pointer just past the end counts: it is how a full fixed-capacity vector looks.
  TENURE_INTERNAL_FAST bool PointsInside() const {
    const std::size_t bytes = payload_bytes();
    const auto begin = reinterpret_cast<Word>(payload());
    for (std::size_t index = bytes / kWordBytes; index != 0; --index) {
      if (!TENURE_INTERNAL_LIKELY(header_[index] - begin > bytes) && !IsSlot(header_ + index))
        return true;
    }
    return false;
  }

  [[gnu::noinline]] static bool IsSlot(const AnyWord* word) {
    return Slots().Test(WordIndex(word));
  }

  AnyWord* header_;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ARENA_HPP_
