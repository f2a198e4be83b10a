// The arena's geometry, and where its maps lie. None of it changes while a heap exists.

#ifndef TENURE_SRC_GC_MEMORY_ARENA_HPP_
#define TENURE_SRC_GC_MEMORY_ARENA_HPP_

#include "assertions.hpp"
#include "bitmap.hpp"

namespace tenure::internal {

inline constexpr std::size_t kBlockGranules = kBitsPerUnit;
inline constexpr std::size_t kBlockWords = 2 * kBlockGranules;

/// The granules that one unit of the slot map describes.
inline constexpr std::size_t kHalfBlock = kBlockGranules / 2;

inline constexpr Granule kNowhere = Bitmap<Granule>::kNone;

/// The places [begin, end).
template <typename Place>
struct Span {
  Place begin, end;

  TENURE_INLINE std::size_t size() const { return end - begin; }
  TENURE_INLINE bool empty() const { return begin == end; }
  TENURE_INLINE bool Contains(Place place) const { return place - begin < size(); }

  /// Grows as little as will take in [first, last) too.
  TENURE_INLINE void Cover(Place first, Place last) {
    if (empty() || first < begin) begin = first;
    if (last > end) end = last;
  }
};
using Range = Span<Granule>;
using Blocks = Span<Block>;

TENURE_INLINE WordIndex FirstWord(Granule at) { return WordIndex{2 * Number(at)}; }
TENURE_INLINE Granule FirstGranule(Block block) { return Granule{Number(block) * kBlockGranules}; }
TENURE_INLINE WordIndex FirstWord(Block block) { return FirstWord(FirstGranule(block)); }
TENURE_INLINE Granule GranuleOf(WordIndex word) { return Granule{Number(word) / 2}; }
TENURE_INLINE Block BlockOf(Granule at) { return Block{Number(at) / kBlockGranules}; }
TENURE_INLINE Block BlockOf(WordIndex word) { return Block{Number(word) / kBlockWords}; }
TENURE_INLINE Blocks BlocksAround(const Range& range) {
  return {BlockOf(range.begin), BlockOf(range.end + (kBlockGranules - 1))};
}

TENURE_INLINE bool IsWithinBlock(const Range& range) {
  return Number(range.begin) % kBlockGranules + range.size() <= kBlockGranules;
}

TENURE_INLINE Word AddressOf(const volatile void* pointer) {
  return reinterpret_cast<Word>(pointer);
}

/// Doubles each of 16 bits: from a mask of granules to a mask of their words.
Bits WordsOf(Bits granules);

/// Returns a part to its first state, which is all zero bits.
template <typename Part>
TENURE_INLINE void Reset(Part& part) {
  static_assert(std::is_trivially_copyable_v<Part> && sizeof(Part) % sizeof(Bits) == 0);
  __builtin_memset(static_cast<void*>(&part), 0, sizeof part);
}

/// The memory that a heap was given, as it is handed out from the low end.
struct Storage {
  template <typename T>
  TENURE_INLINE T* Carve(std::size_t count) {
    auto* const first = reinterpret_cast<T*>(next);
    next = AddressOf(first + count);
    return first;
  }

  Word begin, next, end;
};

/// A link of a `BlockList`.
using BlockLink [[gnu::may_alias]] = std::uint16_t;

class Arena {
 public:
  /// Takes the rest of `storage`, for empty maps and then the granules.
  void Open(Storage& storage);

  TENURE_INLINE bool exists() const { return words_ != 0; }
  TENURE_INLINE Word base() const { return base_; }
  TENURE_INLINE std::size_t bytes() const { return words_ * kWordBytes; }
  TENURE_INLINE std::size_t granules() const { return granules_; }
  TENURE_INLINE Granule end() const { return Granule{granules_}; }
  TENURE_INLINE WordIndex words_end() const { return WordIndex{words_}; }
  TENURE_INLINE Range all() const { return {Granule{0}, end()}; }
  TENURE_INLINE Blocks blocks() const { return BlocksAround(all()); }

  /// Where the heap's memory begins, with its tables.
  Word storage_begin() const { return storage_begin_; }

  /// An object begins here.
  TENURE_INLINE Bitmap<Granule> starts() const { return Bitmap<Granule>(starts_); }
  /// It is part of an object, alive or not. The run that is open lags: see `Space::Record`.
  TENURE_INLINE Bitmap<Granule> occupied() const { return Bitmap<Granule>(occupied_); }
  /// A collection has reached its object. Marks last until the next full one, so they mean old.
  TENURE_INLINE Bitmap<Granule> marks() const { return Bitmap<Granule>(marks_); }
  /// A slot that is not null lies here.
  TENURE_INLINE Bitmap<WordIndex> slots() const { return Bitmap<WordIndex>(slots_); }

  /// 32 bits for each block: all the links of the dirty list, and then those of the pending list.
  Bits* links() const { return links_; }

  TENURE_INLINE AnyWord* At(WordIndex word) const {
    return reinterpret_cast<AnyWord*>(base_) + Number(word);
  }

  TENURE_INLINE Word AddressAt(Granule at) const { return AddressOf(At(FirstWord(at))); }

  /// Each is at least the arena's end for an address outside it, and `WordOf` for a misaligned one.
  TENURE_INLINE Granule GranuleOf(Word address) const {
    return Granule{(address - base_) / kGranuleBytes};
  }
  TENURE_INLINE WordIndex WordOf(Word address) const {
    return WordIndex{WordsAbove(base_, address)};
  }

  /// The granule that a slot's value refers to. A weak slot holds its address plus `bytes()`.
  TENURE_INLINE Granule TargetOf(Word value) const {
    const Granule granule = GranuleOf(value);
    return granule < end() ? granule : granule - granules_;
  }

  /// Where the first `size` free granules in a row begin, within [begin, end), or `kNowhere`.
  Granule FindFree(Granule begin, Granule end, std::size_t size) const;

  /// The longest stretch of free granules. Linear in the arena.
  Range LargestGap() const;

 private:
  Word base_ = 0;
  std::size_t words_ = 0, granules_ = 0;
  Bits *starts_ = nullptr, *occupied_ = nullptr, *marks_ = nullptr, *slots_ = nullptr;
  Bits* links_ = nullptr;
  Word storage_begin_ = 0;
};

inline Arena arena;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_ARENA_HPP_
