#ifndef TENURE_SRC_GC_ROOTS_ROOTS_HPP_
#define TENURE_SRC_GC_ROOTS_ROOTS_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

inline constexpr std::size_t kRootPageBytes = kBitsPerUnit * kWordBytes;

/// The roots among 32 aligned words outside the arena.
struct RootPage {
  TENURE_INLINE AnyWord* words() const { return reinterpret_cast<AnyWord*>(address); }

  Word address;
  Bits slots;      // Zero only in a floor, and in the page that was last used.
  RootPage* next;  // In its bucket, or among the spare pages.
};

/// The slots outside the arena and the window, as a hash table of pages. A handler may look one up
/// while the table is changing, so its chains are whole after every store.
///
/// The pages in use are a stack with no gaps: the top one fills the place of one that is removed.
/// The stack lies in segments, each of which begins with a floor: a page with no address, whose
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

  /// The same, and quicker if it is the page that this last gave.
  TENURE_INLINE RootPage* FindAndRemember(Word address) {
    return address - remembered_->address < kRootPageBytes ? remembered_ : FindAfresh(address);
  }

  /// The roots in the page around this address.
  Bits SlotsAround(Word address) const;

  /// Adds an empty page for this address, which has none. One must be spare.
  RootPage* NewPage(Word address);

  /// Unregisters a root, if it is registered. Its page stays until another is used, because a lone
  /// root in `malloc` memory is often followed by another in the same place.
  TENURE_INLINE void Drop(Word address) {
    if (RootPage* const page = FindAndRemember(address))
      page->slots &= ~BitFor(address / kWordBytes);
  }

  /// Removes such a page.
  void Tidy();

  /// Unregisters some roots of a page, and the page too if none is left.
  TENURE_INLINE void Remove(RootPage* page, Bits slots) {
    page->slots &= ~slots;
    if (!TENURE_INTERNAL_LIKELY(page->slots != 0)) RemovePage(page);
  }

  /// The pages in use run from the top down to null. A walk may remove the page that it is at, once
  /// it has asked for the one below.
  TENURE_INLINE RootPage* top() const { return top_; }
  TENURE_INLINE static RootPage* Below(RootPage* page) {
    return (--page)->address != kUnused ? page : page->next;
  }

  /// One walk may let the program run between its pages. It meets every root that exists
  /// throughout.
  void BeginWalk() { walk_ = top_; }
  TENURE_INLINE RootPage* Walk() {
    RootPage* const page = walk_;
    if (page != nullptr) walk_ = Below(page);
    return page;
  }

  /// Sets the roots in [begin, end) to null, and unregisters every null root. Linear in the roots.
  void Clear(Word begin, Word end);

  TENURE_INLINE std::size_t spare() const { return spare_; }

  /// Adds a segment with room for a floor and so many pages.
  void AddSegment(RootPage* floor, std::size_t pages);

  /// Takes back the last segment, which must be spare. Call `Tidy` first.
  void RemoveSegment(const RootPage* floor, std::size_t pages) {
    TENURE_ASSERT(spare_ >= pages);
    spare_ -= pages;
    remembered_ = last_ = floor->next;
  }

  bool IsSound() const;

 private:
  // The address of a page that is not in use. No slot lies at the very end of memory.
  static constexpr Word kUnused = 0 - kRootPageBytes;

  TENURE_INLINE RootPage** BucketFor(Word page_address) const {
    return buckets_ + ((static_cast<std::uint32_t>(page_address) * kGoldenRatio) >> shift_);
  }

  RootPage* FindAfresh(Word address);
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
