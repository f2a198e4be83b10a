#include "order_list.hpp"

#include "scratch.hpp"

namespace tenure::internal {
namespace {

constexpr std::size_t kLargestChunk = 32;  // In granules.

// Takes a chunk off either end of the list, and gives the new end.
Word* Unlink(const Word* end, std::size_t link) {
  auto* const next = reinterpret_cast<Word*>(end[link]);
  if (next != nullptr) next[link] ^= AddressOf(end);
  return next;
}

}  // namespace

void OrderList::Open() {
  own_chunk_[kLength] = 1 + kOwnEntries;
  own_chunk_[kLink] = 0;
  top_ = oldest_ = own_chunk_;
  capacity_ = kOwnEntries;
  chunk_granules_ = kLargestChunk;
}

// Half of the free memory is left to the destructors. A size that has failed is not tried again.
Word* OrderList::Borrow() {
  const std::size_t borrowed = space.borrowed();
  if (chunk_granules_ < 2 || space.free() < borrowed + 2 * chunk_granules_) return nullptr;
  space.set_borrowed(borrowed + chunk_granules_);
  Word* const chunk = TakeScratch(chunk_granules_);
  if (chunk != nullptr) return chunk;
  space.set_borrowed(borrowed);
  chunk_granules_ /= 4;
  return nullptr;
}

void OrderList::PushChunk() {
  Word* chunk = Borrow();
  if (chunk == nullptr) {
    chunk = oldest_;
    oldest_ = Unlink(chunk, kLink);
  }
  if (oldest_ == nullptr) {
    oldest_ = chunk;
  } else {
    top_[kLink] ^= AddressOf(chunk);
    chunk[kLink] = AddressOf(top_);
  }
  top_ = chunk;
  used_ = 0;
  capacity_ = CapacityOf(chunk);
}

void OrderList::PopChunk() {
  Word* const chunk = top_;
  top_ = Unlink(chunk, kLink);
  used_ = capacity_ = top_ != nullptr ? CapacityOf(top_) : 0;
  if (top_ == nullptr) oldest_ = nullptr;  // Or it would hold an object in place.
  if (chunk != own_chunk_) space.set_borrowed(space.borrowed() - GiveBackScratch(chunk));
}

void OrderList::KeepOnlyTop() {
  const Granule top = Top();
  while (top_ != nullptr) PopChunk();
  Open();
  Push(top);
}

}  // namespace tenure::internal
