#include "roots.hpp"

namespace tenure::internal {

void Roots::Open(Storage& storage, std::size_t pages, std::size_t least_buckets) {
  std::size_t buckets = 2;
  for (shift_ = 31; buckets < least_buckets; --shift_) buckets *= 2;
  buckets_ = storage.Carve<RootPage*>(buckets);
  for (RootPage** bucket = buckets_; buckets-- != 0; KeepLoop(bucket)) *bucket++ = nullptr;
  remembered_ = storage.Carve<RootPage>(1 + pages);
  AddSegment(remembered_, pages);
}

Bits Roots::SlotsAround(Word address) const {
  const RootPage* const page = Find(address);
  return page != nullptr ? page->slots : 0;
}

RootPage* Roots::FindAfresh(Word address) {
  Tidy();
  RootPage* const page = Find(address);
  if (page != nullptr) remembered_ = page;
  return page;
}

void Roots::Tidy() {
  if (remembered_->slots == 0 && remembered_->address != kUnused) RemovePage(remembered_);
}

RootPage* Roots::NewPage(Word address) {
  TENURE_ASSERT(spare_ != 0);
  RootPage* const page = top_ = first_spare_;
  first_spare_ = page->next;
  --spare_;
  const Word page_address = address - address % kRootPageBytes;
  RootPage** const bucket = BucketFor(page_address);
  *page = {page_address, 0, *bucket};
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  return *bucket = page;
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
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    *page = *top;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    *LinkTo(top) = page;
  }
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (remembered_ == top) remembered_ = page;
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
      AnyWord& slot = page->words()[index];
      if (AddressOf(&slot) - begin < end - begin) slot = 0;
      if (slot == 0) cleared |= BitFor(index);
    }
    Remove(page, cleared);
  }
}

void Roots::AddSegment(RootPage* floor, std::size_t pages) {
  *floor = {kUnused, 0, last_};
  (spare_ != 0 ? last_->next : first_spare_) = floor + 1;
  spare_ += pages;
  last_ = floor + pages;
  for (RootPage* page = last_; page != floor; --page) *page = {kUnused, 0, page + 1};
}

bool Roots::IsSound() const {
  std::size_t pages = 0;
  for (RootPage* page = top_; page != nullptr; page = Below(page), ++pages) {
    if ((page->slots == 0 && page != remembered_) || Find(page->address) != page) return false;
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
