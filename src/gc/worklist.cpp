#include "worklist.hpp"

#include "roots.hpp"

namespace tenure::internal {

void Worklist::Open(Storage& storage, std::size_t batches) {
  top_ = bottom_ = storage.Carve<Batch>(batches);
  limit_ = bottom_ + batches - 1;
  dirty_ = BlockList::kEnd;
}

void Worklist::Begin() {
  TENURE_ASSERT(is_drained());
  TENURE_ASSERT(dirty_ == BlockList::kEnd);
  dirty_ = dirty_blocks.Detach();
  roots.BeginWalk();
}

bool Worklist::Refill() {
  TENURE_ASSERT(top_ == bottom_);
  if (pending_.empty() && dirty_ == BlockList::kEnd) {
    const RootPage* const page = roots.Walk();
    if (page != nullptr) *top_++ = {page->address, page->slots};
    return page != nullptr;
  }
  const Block block = pending_.empty() ? dirty_blocks.Take(dirty_) : pending_.Take();
  const Bits marks = arena.marks().UnitOf(FirstGranule(block));
  if (marks == 0) return true;
  const Bits* const slots = &arena.slots().UnitOf(FirstWord(block));
  const AnyWord* const words = arena.At(FirstWord(block));
  top_[0] = {AddressOf(words + kBitsPerUnit), slots[1]};
  top_[1] = {AddressOf(words), slots[0]};
  if (marks != kAllBits) {
    top_[0].slots &= WordsOf(marks & 0xFFFF);
    top_[1].slots &= WordsOf(marks >> 16);
  }
  top_ += 2;
  return true;
}

void Worklist::Add(Word address, Bits slots) {
  if (slots == 0) return;
  if (top_ >= limit_) return Postpone(address, slots);
  *top_++ = {address, slots};
}

[[gnu::noinline]] void Worklist::Postpone(Word address, Bits slots) {
  const WordIndex first = arena.WordOf(address);
  const auto last = kBitsPerUnit - 1 - static_cast<std::size_t>(__builtin_ctz(slots));
  Postpone(BlockOf(first + FirstBit(slots)));
  Postpone(BlockOf(first + last));
}

Bits Worklist::SlotsOf(Granule start, std::size_t size) {
  const WordIndex end = FirstWord(start + size);
  WordIndex word = FirstWord(start + kHalfBlock);
  while ((word = arena.slots().NextSet(Min(word, end), end)) != end) {
    Postpone(BlockOf(word));
    word = FirstWord(BlockOf(word) + 1);
  }
  return arena.slots().Read(FirstWord(start)) & FirstBits(2 * Min(size, kHalfBlock));
}

bool Worklist::WillFollow(WordIndex slot) const {
  for (const Batch* batch = bottom_; batch != top_; ++batch) {
    const std::size_t index = WordsAbove(batch->address, AddressOf(arena.At(slot)));
    if (index < kBitsPerUnit && (batch->slots & BitFor(index)) != 0) return true;
  }
  return pending_.Contains(BlockOf(slot));
}

bool Worklist::IsSound(bool is_tracing) const {
  if (top_ < bottom_ || top_ > limit_ + 1) return false;
  if (!is_tracing && (!is_drained() || dirty_ != BlockList::kEnd)) return false;
  return pending_.IsSound() && dirty_blocks.IsSound(dirty_);
}

}  // namespace tenure::internal
