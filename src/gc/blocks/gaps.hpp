#ifndef TENURE_SRC_GC_BLOCKS_GAPS_HPP_
#define TENURE_SRC_GC_BLOCKS_GAPS_HPP_

#include "piece.hpp"

namespace tenure::internal {

/// The gaps of the chunks that are in use, on one list for each class of size. A small size is a
/// class by itself, and larger ones share a class for each power of two.
class Gaps {
 public:
  /// Makes a gap of these bytes. `first` is `Piece::kFirst` or zero. The next piece's tag is the
  /// caller's to change.
  TENURE_INLINE void Add(Piece gap, std::size_t size, Word first) {
    const std::size_t size_class = ClassOf(size);
    SetSize(gap, size, first);
    AnyWord* const words = gap.words();
    const Word next = std::exchange(heads_[size_class], gap.address());
    words[kNext] = next;
    words[kLink] = AddressOf(&heads_[size_class]);
    if (next != 0) Piece(next).words()[kLink] = AddressOf(words + kNext);
    filled_ |= BitFor(size_class);
  }

  TENURE_INLINE void Remove(Piece gap) {
    const Word next = gap.words()[kNext];
    const Word link = gap.words()[kLink];
    *reinterpret_cast<AnyWord*>(link) = next;
    if (next != 0) {
      Piece(next).words()[kLink] = link;
    } else if (link - AddressOf(heads_) < sizeof heads_) {
      filled_ ^= BitFor((link - AddressOf(heads_)) / kWordBytes);
    }
  }

  /// Takes the first bytes from a gap of `size`, and leaves the rest a gap. A large gap seldom
  /// changes its class by that, and then keeps its place on the list.
  TENURE_INLINE void Shorten(Piece gap, std::size_t size, std::size_t taken) {
    const Piece rest = gap + taken;
    if (!ShareAClass(size - taken, size)) {
      Remove(gap);
      return Add(rest, size - taken, 0);
    }
    const Word next = gap.words()[kNext];
    const Word link = gap.words()[kLink];
    SetSize(rest, size - taken, 0);
    rest.words()[kNext] = next;
    rest.words()[kLink] = link;
    *reinterpret_cast<AnyWord*>(link) = rest.address();
    if (next != 0) Piece(next).words()[kLink] = AddressOf(rest.words() + kNext);
  }

  /// Whether a gap may go from one of these sizes to the other by `SetSize` alone.
  TENURE_INLINE static bool ShareAClass(std::size_t smaller, std::size_t larger) {
    return smaller >= kExact * kGranuleBytes && (smaller ^ larger) < smaller;
  }

  TENURE_INLINE static void SetSize(Piece gap, std::size_t size, Word first) {
    gap.set_tag(size | first);
    (gap + size).words()[-1] = size;
  }

  /// The address of a gap of at least this size, or zero. It looks at so many gaps of the size's
  /// own class, which may be too small, and then takes one of the next class that has any.
  TENURE_INLINE Word Find(std::size_t size, std::size_t tries) const {
    const std::size_t size_class = ClassOf(size);
    for (Word at = heads_[size_class]; at != 0 && tries-- != 0; at = Piece(at).words()[kNext]) {
      if (Piece(at).tag() >= size) return at;
    }
    const Bits larger = filled_ & (BitsFrom(size_class) >> 1);
    return larger != 0 ? heads_[FirstBit(larger)] : 0;
  }

  void Clear() {
    while (filled_ != 0) heads_[TakeFirstBit(filled_)] = 0;
  }

 private:
  enum Field : std::size_t { kNext = 1, kLink };  // The link is the address that points to the gap.

  static constexpr std::size_t kExactLog2 = 4;
  static constexpr std::size_t kExact = 1 << kExactLog2;  // Fewer granules are a class each.

  TENURE_INLINE static std::size_t ClassOf(std::size_t size) {
    const std::size_t granules = size / kGranuleBytes;
    if (granules < kExact) return granules;
    const std::size_t log2 = kBitsPerUnit - 1 - FirstBit(static_cast<Bits>(granules));
    return Min(kExact + log2 - kExactLog2, kBitsPerUnit - 1);
  }

  AnyWord heads_[kBitsPerUnit] = {};
  Bits filled_ = 0;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_BLOCKS_GAPS_HPP_
