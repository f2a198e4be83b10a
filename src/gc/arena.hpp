// Views of the arena that every phase shares: its addresses, maps and objects.

#ifndef TENURE_SRC_GC_ARENA_HPP_
#define TENURE_SRC_GC_ARENA_HPP_

#include "bitmap.hpp"
#include "tenure/internal/heap_state.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

/// A word of the program's memory, whatever type the program stored there.
using AnyWord [[gnu::may_alias]] = Word;

/// Granules [begin, end).
struct Range {
  Granule begin, end;

  TENURE_INTERNAL_FAST std::size_t size() const { return end - begin; }
  TENURE_INTERNAL_FAST bool Contains(Granule granule) const { return granule - begin < size(); }
};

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

/// Copies granules upwards in memory, so `to` may overlap `from` if it is lower.
TENURE_INTERNAL_FAST void CopyGranules(Granule from, Granule to, std::size_t count) {
  const AnyWord* source = WordAt(2 * from);
  AnyWord* target = WordAt(2 * to);
  for (const AnyWord* end = source + 2 * count; source != end; source += 2, target += 2) {
    const Word first = source[0];
    const Word second = source[1];
    target[0] = first;
    target[1] = second;
    asm("" : "+r"(target));  // Or this becomes memmove, which newlib-nano does by the byte.
  }
}

/// An object, by its header: the address of its `TypeInfo`, with flags in the low bits.
class Object {
 public:
  static constexpr Word kHeld = 1;       // In use, so it stays for this collection.
  static constexpr Word kFixed = 2;      // An Immovable was constructed in it.
  static constexpr Word kForwarded = 4;  // Copied: the rest of the header is how far, in bytes.
  static constexpr Word kFlags = 7;

  TENURE_INTERNAL_FAST explicit Object(Granule start) : header_(WordAt(2 * start)) {}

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

  TENURE_INTERNAL_FAST bool is_forwarded() const { return (*header_ & kForwarded) != 0; }
  TENURE_INTERNAL_FAST Word distance_moved() const { return *header_ - kForwarded; }

  /// Whether its type, its contents or its use forbid moving it.
  TENURE_INTERNAL_FAST bool MustStay() const {
    const Mobility mobility = type().mobility;
    if ((*header_ & (kHeld | kFixed)) != 0) {
      return (*header_ & kHeld) != 0 || mobility != Mobility::kRelocatable;
    }
    return mobility == Mobility::kMayPointInside ? PointsInside() : mobility > Mobility::kPlain;
  }

 private:
  // A pointer just past the end counts: it is how a full fixed-capacity vector looks.
  TENURE_INTERNAL_FAST bool PointsInside() const {
    const std::size_t bytes = payload_bytes();
    const auto begin = reinterpret_cast<Word>(payload());
    for (const AnyWord* word = payload() + bytes / kWordBytes; word != payload();) {
      if (*--word - begin <= bytes && !Slots().Test(WordIndex(word))) return true;
    }
    return false;
  }

  AnyWord* header_;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ARENA_HPP_
