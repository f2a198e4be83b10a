#ifndef TENURE_SRC_GC_ROOTS_ROOT_SUPPLY_HPP_
#define TENURE_SRC_GC_ROOTS_ROOT_SUPPLY_HPP_

#include "../memory/object.hpp"
#include "roots.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {

/// Keeps the root table in spare pages. Making a `Pointer` never collects, so the table grows into
/// free memory while a few pages are left. If it cannot, the next allocation collects, in case dead
/// objects own the roots.
class RootSupply {
 public:
  /// `root_bytes` is the program's option. Faults unless the heap has room for what it asks.
  void Open(Storage& storage, std::size_t root_bytes);

  /// Registers a root, or is `kRootsFull`.
  TENURE_INLINE void Add(Word address) {
    if (!TENURE_INTERNAL_LIKELY(roots.Add(address) && roots.spare() >= low_water_))
      GrowFor(address);
  }

  TENURE_INLINE bool wants_collection() const { return wants_collection_; }
  TENURE_INLINE bool is_low() const { return roots.spare() < low_water_; }
  TENURE_INLINE bool is_nearly_low() const { return roots.spare() <= low_water_; }

  /// After that collection. If the roots were alive, it does not ask again so soon.
  void NoteCollection();

  /// Makes garbage of the newest segment, if the table can spare it. Gives whether it did.
  bool Shrink();

  /// Makes garbage of them all, as the heap ends.
  void Close();

  /// The objects that are segments. They are not the program's, so the figures leave them out.
  std::size_t CountSegments() const;
  static bool IsSegment(const Object& object) { return &object.type() == &kSegmentType; }

 private:
  // The payload of an array of pages that pins itself.
  struct Segment {
    RootPage* floor() { return reinterpret_cast<RootPage*>(this + 1); }

    std::size_t capacity;  // With the floor.
    Segment* below;
    Anchor pin;
  };
  static constexpr TypeInfo kSegmentType{
      nullptr, nullptr, sizeof(RootPage), sizeof(Segment), Mobility::kImmovable, 0, {}};

  void Grow();
  void GrowFor(Word address);

  Segment* newest_ = nullptr;
  std::size_t low_water_ = 0, usual_low_water_ = 0;
  bool may_grow_ = false, wants_collection_ = false;
};

inline RootSupply root_supply;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_ROOT_SUPPLY_HPP_
