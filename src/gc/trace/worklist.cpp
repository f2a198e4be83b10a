#include "worklist.hpp"

#include "../memory/space.hpp"
#include "../roots/anchors.hpp"
#include "../roots/roots.hpp"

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
  anchors.BeginWalk();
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

Bits Worklist::Mark(Granule start, std::size_t size) {
  const std::size_t offset = Number(start) % kHalfBlock;
  if (!TENURE_INTERNAL_LIKELY(offset + size <= kHalfBlock)) return MarkAcross(start, size);
  space.MakeOldWithinUnit(start, size);
  return (arena.slots().UnitOf(FirstWord(start)) << (2 * offset)) & FirstBits(2 * size);
}

// For an object that is described by more than one unit of the slot map.
[[gnu::noinline]] Bits Worklist::MarkAcross(Granule start, std::size_t size) {
  space.MakeOld(start, start + size);
  if (size > kHalfBlock) return worklist.SlotsOf(start, size);
  return arena.slots().Read(FirstWord(start)) & FirstBits(2 * size);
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
  const WordIndex next = arena.slots().NextSet(FirstWord(start + kHalfBlock), end);
  if (next != end) {
    for (Block block = BlockOf(next); block <= BlockOf(end - 1); block += 1) Postpone(block);
  }
  return arena.slots().Read(FirstWord(start));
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
