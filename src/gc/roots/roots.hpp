#ifndef TENURE_SRC_GC_ROOTS_ROOTS_HPP_
#define TENURE_SRC_GC_ROOTS_ROOTS_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

inline constexpr std::size_t kRootPageBytes = kBitsPerUnit * kWordBytes;

/// The roots among 32 aligned words outside the arena.
struct RootPage {
  TENURE_INLINE AnyWord* words() const { return reinterpret_cast<AnyWord*>(address); }

  Word address;
  Bits slots;      // Never zero in a page that is in use.
  RootPage* next;  // In its bucket, or among the spare pages.
};

/// The slots outside the arena, as a hash table of pages.
///
/// The pages in use are a stack with no gaps: the top one fills the place of one that is removed.
/// The stack lies in segments, each of which begins with a floor: a page with no slots, whose
/// `next` is the last page of the segment below.
class Roots {
 public:
  /// Takes the buckets, and a first segment of so many pages.
  void Open(Storage& storage, std::size_t pages, std::size_t least_buckets);

  TENURE_INLINE RootPage* Find(Word address) const {
    const Word wanted = address - address % kRootPageBytes;
    RootPage* page = *BucketFor(wanted);
    while (page != nullptr && !TENURE_INTERNAL_LIKELY(page->address == wanted)) page = page->next;
    return page;
  }

  /// The same, quickly, if it is the page that `FindAndRemember` last gave. Otherwise null.
  TENURE_INLINE RootPage* FindAgain(Word address) const {
    return WordsAbove(remembered_->address, address) < kBitsPerUnit ? remembered_ : nullptr;
  }
  TENURE_INLINE RootPage* FindAndRemember(Word address) {
    RootPage* const page = Find(address);
    if (page != nullptr) remembered_ = page;
    return page;
  }

  /// The roots in the page around this address.
  Bits SlotsAround(Word address) const;

  /// Registers a root. Gives false if that needs a page and none is spare.
  bool Add(Word address);

  /// Unregisters some roots of a page, and the page too if none is left.
  TENURE_INLINE void Remove(RootPage* page, Bits slots) {
    page->slots &= ~slots;
    if (!TENURE_INTERNAL_LIKELY(page->slots != 0)) RemovePage(page);
  }

  /// The pages in use run from the top down to null. A walk may remove the page that it is at, once
  /// it has asked for the one below.
  TENURE_INLINE RootPage* top() const { return top_; }
  TENURE_INLINE static RootPage* Below(RootPage* page) {
    return (--page)->slots != 0 ? page : page->next;
  }

  /// One walk may let the program run between its pages. It meets every root that exists
  /// throughout.
  void BeginWalk() { walk_ = top_; }
  TENURE_INLINE RootPage* Walk() {
    RootPage* const page = walk_;
    if (page != nullptr) walk_ = Below(page);
    return page;
  }

  /// Sets the roots in [begin, end) to null. Linear in the pages.
  void Clear(Word begin, Word end);

  TENURE_INLINE std::size_t spare() const { return spare_; }

  /// Adds a segment with room for a floor and so many pages.
  void AddSegment(RootPage* floor, std::size_t pages);

  /// Takes back the last segment, which must be spare.
  void RemoveSegment(const RootPage* floor, std::size_t pages) {
    TENURE_ASSERT(spare_ >= pages);
    spare_ -= pages;
    remembered_ = last_ = floor->next;
  }

  bool IsSound() const;

 private:
  // The address of a page that is not in use. No slot lies at the very end of memory.
  static constexpr Word kUnused = 0 - kRootPageBytes;

  // The multiplier is 2^32 over the golden ratio, which spreads pages at any fixed stride.
  TENURE_INLINE RootPage** BucketFor(Word page_address) const {
    return buckets_ + ((static_cast<std::uint32_t>(page_address) * 0x9E3779B1U) >> shift_);
  }

  RootPage** LinkTo(const RootPage* page) const;
  void RemovePage(RootPage* page);

  RootPage* remembered_ = nullptr;
  RootPage** buckets_ = nullptr;
  std::size_t shift_ = 0;
  RootPage *top_ = nullptr, *walk_ = nullptr;
  RootPage *first_spare_ = nullptr, *last_ = nullptr;
  std::size_t spare_ = 0;
};

inline Roots roots;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_ROOTS_HPP_
