#include "roots.hpp"

namespace tenure::internal {

void Roots::Open(Storage& storage, std::size_t pages, std::size_t least_buckets) {
  std::size_t buckets = 2;
  for (shift_ = 31; buckets < least_buckets; --shift_) buckets *= 2;
  buckets_ = storage.Carve<RootPage*>(buckets);
  for (RootPage** bucket = buckets_; buckets-- != 0; KeepLoop(bucket)) *bucket++ = nullptr;
  AddSegment(storage.Carve<RootPage>(1 + pages), pages);
}

Bits Roots::SlotsAround(Word address) const {
  const RootPage* const page = Find(address);
  return page != nullptr ? page->slots : 0;
}

bool Roots::Add(Word address) {
  RootPage* page = Find(address);
  if (page == nullptr) {
    if (spare_ == 0) return false;
    --spare_;
    top_ = page = first_spare_;
    first_spare_ = page->next;
    const Word page_address = address - address % kRootPageBytes;
    RootPage** const bucket = BucketFor(page_address);
    *page = {page_address, 0, *bucket};
    *bucket = page;
  }
  page->slots |= BitFor(address / kWordBytes);
  return true;
}

RootPage** Roots::LinkTo(const RootPage* page) const {
  RootPage** link = BucketFor(page->address);
  while (*link != page) link = &(*link)->next;
  return link;
}

void Roots::RemovePage(RootPage* page) {
  RootPage* const top = top_;
  *LinkTo(page) = page->next;
  if (page != top) {
    *LinkTo(top) = page;
    *page = *top;
  }
  top_ = Below(top);
  if (walk_ == top) walk_ = top_;
  top->address = kUnused;
  top->next = first_spare_;
  first_spare_ = top;
  ++spare_;
}

void Roots::Clear(Word begin, Word end) {
  for (RootPage *page = top_, *below = nullptr; page != nullptr; page = below) {
    below = Below(page);
    Bits cleared = 0;
    for (Bits slots = page->slots; slots != 0;) {
      const std::size_t index = TakeFirstBit(slots);
      if (AddressOf(page->words() + index) - begin >= end - begin) continue;
      page->words()[index] = 0;
      cleared |= BitFor(index);
    }
    Remove(page, cleared);
  }
}

void Roots::AddSegment(RootPage* floor, std::size_t pages) {
  *floor = {kUnused, 0, last_};
  remembered_ = floor;
  (spare_ != 0 ? last_->next : first_spare_) = floor + 1;
  spare_ += pages;
  last_ = floor + pages;
  for (RootPage* page = last_; page != floor; --page) *page = {kUnused, 0, page + 1};
}

bool Roots::IsSound() const {
  std::size_t pages = 0;
  for (RootPage* page = top_; page != nullptr; page = Below(page), ++pages) {
    if (page->slots == 0 || Find(page->address) != page) return false;
  }
  for (std::size_t bucket = 0; bucket != std::size_t{1} << (32 - shift_); ++bucket) {
    for (const RootPage* page = buckets_[bucket]; page != nullptr; page = page->next) {
      if (pages-- == 0) return false;
    }
  }
  const RootPage* last = spare_ != 0 ? first_spare_ : top_;
  for (std::size_t i = 1; i < spare_; ++i) last = last->next;
  return pages == 0 && last == last_;
}

}  // namespace tenure::internal
