#ifndef TENURE_SRC_GC_MEMORY_OBJECT_HPP_
#define TENURE_SRC_GC_MEMORY_OBJECT_HPP_

#include "arena.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

TENURE_INLINE const Ordering* OrderingOf(const TypeInfo& type) {
  return type.probe != nullptr ? type.probe(nullptr) : nullptr;
}

/// An array of words that belongs to the heap itself, so that the figures leave it out.
inline constexpr TypeInfo kScratchType = DescribeBuffer<Word>(kWordBytes, nullptr);

/// An object, by its header: the address of its `TypeInfo`, with flags in the low bits.
class Object {
 public:
  static constexpr Word kHeld = 1;   // A raw pointer refers to it, so it stays for this copy.
  static constexpr Word kFixed = 2;  // It stays for good: it has an Immovable, or has been hashed.
  static constexpr Word kSettled = 4;    // It has been held before, by more than a stack.
  static constexpr Word kDestroyed = 8;  // Its destructor has run, so now it is quiet.
  static constexpr Word kFlags = 15;

  // A dead object that waits for its turn to be destroyed uses two of those bits for other things.
  static constexpr Word kDoomed = kHeld;
  static constexpr Word kCut = kSettled;  // One of its handles closed a cycle, and was made null.

  TENURE_INLINE explicit Object(Granule start) : header_(arena.At(FirstWord(start))) {}
  TENURE_INLINE explicit Object(AnyWord* header) : header_(header) {}

  /// Where the object that has this occupied granule begins.
  TENURE_INLINE static Granule StartOf(Granule granule) {
    const bool is_start = arena.starts().Test(granule);
    return TENURE_INTERNAL_LIKELY(is_start) ? granule : FindStart(granule);
  }
  TENURE_INLINE static Object Around(Granule granule) { return Object(FindStart(granule)); }

  /// Gives `kNowhere` if no object begins at or below it. Linear in the distance, except in the
  /// last object that took a long search: many references may lead into one large array.
  static Granule FindStart(Granule granule);

  TENURE_INLINE AnyWord& header() const { return *header_; }
  TENURE_INLINE AnyWord* payload() const { return header_ + 1; }
  TENURE_INLINE bool Has(Word flag) const { return (*header_ & flag) != 0; }

  TENURE_INLINE const TypeInfo& type() const {
    return *reinterpret_cast<const TypeInfo*>(*header_ & ~kFlags);
  }
  void set_type(const TypeInfo& type) const { *header_ = AddressOf(&type) | (*header_ & kFlags); }

  TENURE_INLINE std::size_t payload_bytes() const {
    const TypeInfo& info = type();
    return info.elements_offset == 0 ? info.size : info.elements_offset + *payload() * info.size;
  }
  TENURE_INLINE std::size_t granules() const { return GranulesFor(payload_bytes()); }

  /// The code that must destroy it, or null if it is quiet.
  TENURE_INLINE const Ordering* ordering() const {
    return Has(kDestroyed) ? nullptr : OrderingOf(type());
  }

  TENURE_INLINE bool MustStay() const {
    return Has(kHeld | kFixed) || type().mobility > Mobility::kMovable;
  }

 private:
  AnyWord* header_;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_OBJECT_HPP_
