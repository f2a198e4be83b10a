#ifndef TENURE_SRC_GC_BLOCKS_PIECE_HPP_
#define TENURE_SRC_GC_BLOCKS_PIECE_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

/// Some whole granules of a chunk: one of the program's blocks, or a *gap* between them. Two gaps
/// are never neighbours, and a used piece of no size follows the chunk's last one.
///
/// A piece begins with a one-word *tag*: its size in bytes, and flags. The tag is stored XORed with
/// a key, so that no common data passes for one. A gap also has its size in its last word, by which
/// the next piece finds it.
class Piece {
 public:
  static constexpr Word kUsed = 1;
  static constexpr Word kAfterGap = 2;
  static constexpr Word kFirst = 4;  // In its chunk.
  static constexpr Word kFlags = 7;

  /// A gap needs four words.
  static constexpr std::size_t kSmallest = 2 * kGranuleBytes;

  TENURE_INLINE explicit Piece(Word address) : address_(address) {}
  TENURE_INLINE static Piece Of(const void* block) { return Piece(AddressOf(block) - kWordBytes); }

  /// The size of the piece for a block of so many bytes.
  TENURE_INLINE static std::size_t SizeFor(std::size_t bytes) {
    return Max(GranulesFor(bytes) * kGranuleBytes, kSmallest);
  }
  TENURE_INLINE static std::size_t SizeIn(Word tag) { return tag & ~kFlags; }

  /// Must come before the first tag, and makes every earlier one invalid. Keys differ in bits that
  /// no size has.
  static void ChangeKey() { key_ = ((key_ + (1U << 25)) & 0x3E000000) | 0x81C96E38; }

  static bool has_key() { return key_ != 0; }

  TENURE_INLINE Word address() const { return address_; }
  TENURE_INLINE AnyWord* words() const { return reinterpret_cast<AnyWord*>(address_); }
  TENURE_INLINE void* block() const { return words() + 1; }

  TENURE_INLINE Word tag() const { return *words() ^ key_; }
  TENURE_INLINE void set_tag(Word tag) const { *words() = tag ^ key_; }
  TENURE_INLINE void Flip(Word flag) const { *words() ^= flag; }
  TENURE_INLINE std::size_t size() const { return SizeIn(tag()); }

  TENURE_INLINE Piece operator+(std::size_t bytes) const { return Piece(address_ + bytes); }
  TENURE_INLINE Piece GapBefore() const { return Piece(address_ - words()[-1]); }

 private:
  static inline Word key_ = 0;

  Word address_;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_BLOCKS_PIECE_HPP_
