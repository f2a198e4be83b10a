#ifndef TENURE_SRC_GC_ROOTS_ROOT_SUPPLY_HPP_
#define TENURE_SRC_GC_ROOTS_ROOT_SUPPLY_HPP_

#include "../memory/object.hpp"
#include "roots.hpp"
#include "tenure/internal/anchor.hpp"
#include "window.hpp"

namespace tenure::internal {

/// Keeps the root table in spare pages. Making a `Pointer` should not collect, so the table grows
/// into free memory while a few pages are left. If it cannot, the next allocation collects, in case
/// garbage fills the heap or owns the roots. Only if the pages run out before that does making a
/// `Pointer` collect, in place of a fault.
class RootSupply {
 public:
  /// `root_bytes` is the program's option. Faults unless the heap has room for what it asks.
  void Open(Storage& storage, std::size_t root_bytes);

  /// Registers a root that is about to be given `value`, or is `kRootsFull`.
  TENURE_INLINE void Add(Word address, Word value) {
    RootPage* page = roots.FindAndRemember(address);
    if (TENURE_INTERNAL_UNLIKELY(page == nullptr)) page = NewPageFor(address, value);
    page->slots |= BitFor(address / kWordBytes);
  }

  TENURE_INLINE bool wants_collection() const { return wants_collection_; }
  TENURE_INLINE bool is_low() const { return spare() < low_water_; }
  TENURE_INLINE bool is_nearly_low() const { return spare() <= low_water_; }

  /// Calls `check` on each root that needs a new page, until the heap ends. Null stops that.
  void set_check(void (*check)(Word address)) { check_ = check; }

  /// Collects at once, and as little as will do.
  static void CollectNow();

  /// After that collection. If the roots were alive, it does not ask again so soon.
  void NoteCollection();

  /// Makes garbage of the newest segment, if the table can spare it. Gives whether it did.
  bool Shrink();

  /// Segments are not the program's objects, so the figures leave them out.
  static bool IsSegment(const Object& object) { return &object.type() == &kSegmentType; }
  std::size_t CountSegments() const {
    std::size_t count = 0;
    for (const Segment* segment = newest_; segment != nullptr; segment = segment->below) ++count;
    return count;
  }

 private:
  // The payload of an array of pages that pins itself.
  struct Segment {
    RootPage* floor() { return reinterpret_cast<RootPage*>(this + 1); }

    std::size_t capacity;  // With the floor.
    Segment* below;
    Anchor pin;
  };
  static constexpr TypeInfo kSegmentType{
      nullptr, nullptr, sizeof(RootPage), sizeof(Segment), Mobility::kImmovable, 0, {}, false};

  void Grow();
  RootPage* NewPageFor(Word address, Word value);

  // The pages that the window has not reserved.
  TENURE_INLINE static std::size_t spare() { return roots.spare() - window.pages(); }

  Segment* newest_ = nullptr;
  void (*check_)(Word address) = nullptr;
  std::size_t low_water_ = 0, usual_low_water_ = 0;
  bool may_grow_ = false, wants_collection_ = false;
};

inline RootSupply root_supply;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_ROOT_SUPPLY_HPP_
