// The list of the program's `RamRange`s, and how they change what is searched.

#include <algorithm>

#include "ram.hpp"
#include "stacks.hpp"
#include "tenure/gc/ram_range.hpp"

namespace tenure {
namespace internal {

class RamRanges {
 public:
  static void Add(RamRange& range) {
    range.next_ = newest_;
    newest_ = &range;
    for_each_area = ForEachArea;
    forget_ram_ranges = Forget;
  }

  static bool Forget(Word begin, Word end) {
    bool has_lost_memory = false;
    for (const RamRange** link = &newest_; *link != nullptr;) {
      if (AddressOf(*link) - begin >= end - begin) {
        link = &(*link)->next_;
        continue;
      }
      if ((*link)->kind_ != RamRange::kNoPointers) has_lost_memory = true;
      *link = (*link)->next_;
    }
    return has_lost_memory;
  }

  static bool LeaveOut(Word address) {
    for (const RamRange* range = newest_; range != nullptr; range = range->next_) {
      if (range->kind_ == RamRange::kNoPointers && Bounds(*range).Contains(address)) return true;
    }
    return false;
  }

 private:
  struct Search {
    port::Visitor visit;
    Word context;
    const RamRange* current;  // Null for the areas that the port finds.
  };

  static Span<Word> Bounds(const RamRange& range) {
    return {~range.inverted_begin_, ~range.inverted_end_};
  }

  static bool ForEachArea(port::Visitor visit, Word context) {
    Search search{visit, context, nullptr};
    const auto for_each_found = sharing != nullptr ? sharing->for_each_area : port::ForEachRamArea;
    bool is_complete = for_each_found(VisitUnclaimed, AddressOf(&search));
    for (const RamRange* range = newest_; range != nullptr; range = range->next_) {
      if (range->kind_ == RamRange::kNoPointers) continue;
      if (range->kind_ == RamRange::kAllStatics) is_complete = true;
      search.current = range;
      VisitUnclaimed(Bounds(*range).begin, Bounds(*range).end, AddressOf(&search));
    }
    return is_complete;
  }

  // Passes over the ranges with no pointers. It also passes over the ranges that are newer than the
  // current one, which are visited in their own turn, so that no word is read twice.
  static void VisitUnclaimed(Word begin, Word end, Word context) {
    const Search& search = *reinterpret_cast<const Search*>(context);
    while (begin < end) {
      Span<Word> skipped{end, end};  // The lowest one that overlaps what is left.
      bool is_newer = true;
      for (const RamRange* range = newest_; range != nullptr; range = range->next_) {
        if (range == search.current) is_newer = false;
        const Span<Word> bounds = Bounds(*range);
        if ((is_newer || range->kind_ == RamRange::kNoPointers) &&
            std::max(begin, bounds.begin) < bounds.end && bounds.begin < skipped.begin) {
          skipped = bounds;
        }
      }
      if (begin < skipped.begin) search.visit(begin, skipped.begin, search.context);
      begin = skipped.end;
    }
  }

  static inline const RamRange* newest_ = nullptr;
};

bool IsLeftOut(Word address) { return RamRanges::LeaveOut(address); }

}  // namespace internal

RamRange::RamRange(const volatile void* begin, std::size_t bytes, Kind kind) noexcept
    : kind_(kind) {
  using internal::Word;
  const Word first = internal::AddressOf(begin);
  // A searched range is whole words, or it could split a word of another area, which would be lost.
  const Word odd_bytes = kind == kNoPointers ? 0 : internal::kWordBytes - 1;
  inverted_begin_ = ~((first + odd_bytes) & ~odd_bytes);
  inverted_end_ = ~((first + std::min<Word>(bytes, ~first)) & ~odd_bytes);
  internal::RamRanges::Add(*this);
}

RamRange::~RamRange() {
  internal::RamRanges::Forget(internal::AddressOf(this), internal::AddressOf(this + 1));
}

}  // namespace tenure
