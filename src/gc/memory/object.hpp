#ifndef TENURE_SRC_GC_MEMORY_OBJECT_HPP_
#define TENURE_SRC_GC_MEMORY_OBJECT_HPP_

#include "../../port/copy.hpp"
#include "arena.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

/// An object, by its header: the address of its `TypeInfo`, with flags in the low bits.
class Object {
 public:
  static constexpr Word kHeld = 1;   // It is in use, so it stays for this collection.
  static constexpr Word kFixed = 2;  // An Immovable was constructed in it.
  static constexpr Word kAged = 4;   // It survived a collection, and was left young.
  static constexpr Word kFlags = 7;

  TENURE_INLINE explicit Object(Granule start) : header_(arena.At(FirstWord(start))) {}
  TENURE_INLINE explicit Object(AnyWord* header) : header_(header) {}

  /// Where the object that has this occupied granule begins.
  TENURE_INLINE static Granule StartOf(Granule granule) {
    const bool is_start = arena.starts().Test(granule);
    return TENURE_INTERNAL_LIKELY(is_start) ? granule : FindStart(granule);
  }
  TENURE_INLINE static Object Around(Granule granule) { return Object(FindStart(granule)); }

  /// The same, or `kNowhere` if that is below `floor`. Linear in the distance, except in the last
  /// object that took a long search: many references may lead into one large array.
  static Granule FindStart(Granule granule, Granule floor = Granule{0});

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

  /// Leaves behind a type with no destructor, and how many bytes away the copy is.
  TENURE_INLINE void CopyAndForward(Word distance, std::size_t size) const {
    port::CopyWordPairs(header_, reinterpret_cast<void*>(AddressOf(header_) + distance), size);
    header_[0] = AddressOf(&kForwarded);
    header_[1] = distance;
  }
  TENURE_INLINE bool is_forwarded() const { return *header_ == AddressOf(&kForwarded); }
  TENURE_INLINE Word distance_moved() const { return *payload(); }

  /// Whether its type, its contents or its use forbid moving it.
  TENURE_INLINE bool MustStay() const {
    const bool is_plain = !Has(kHeld | kFixed) && type().mobility <= Mobility::kPlain;
    return !is_plain && IsTied(header_);
  }

 private:
  static constexpr TypeInfo kForwarded{};

  static bool IsTied(AnyWord* header);

  AnyWord* header_;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_OBJECT_HPP_
