#include "pointer_search.hpp"

#include "../../port/search.hpp"
#include "../memory/mode.hpp"
#include "../memory/object.hpp"
#include "../roots/anchors.hpp"
#include "../roots/barrier.hpp"
#include "../roots/ram.hpp"
#include "../roots/stacks.hpp"

namespace tenure::internal {
namespace {

// Across a loop an optimiser may keep only a pointer that is biased: one that lies outside its
// object, with the difference added back at each access. So a word of a stack holds every object
// that it misses by no more than that object's length, up to the largest offset in an instruction.
constexpr std::size_t kLargestBias = 4096 / kGranuleBytes;

}  // namespace

// Holds the object at `probe`, if there is one and `pointed` is near enough to it.
[[gnu::noinline]] void PointerSearch::Hold(Granule probe, Granule pointed) {
  if (!found_.Contains(probe)) {
    if (!range_.Contains(probe) || !arena.occupied().Test(probe)) return;
    const Granule start = Object::FindStart(probe);
    found_ = {start, start + Object(start).granules()};
  }
  const std::size_t bias = Min(found_.size(), kLargestBias);
  if (pointed - (found_.begin - bias) > found_.size() + 2 * bias) return;
  const Object object(found_.begin);
  if (reach_ == 0 && !object.Has(Object::kSettled)) {
    object.header() |= Object::kSettled;
    ++newly_settled_;
  }
  object.header() |= Object::kHeld;
}

// An object that is no further away than its length covers some power of two of distance. One side
// is probed after the other, because neighbouring probes often meet the same object.
TENURE_INLINE void PointerSearch::HoldAround(Granule pointed) {
  Hold(pointed, pointed);
  for (std::size_t distance = 1; distance <= reach_; distance *= 2) {
    Hold(pointed + distance, pointed);
  }
  for (std::size_t distance = 1; distance <= 2 * reach_; distance *= 2) {
    Hold(pointed - (distance / 2 + 1), pointed);
  }
}

// A word refers to the byte before its address. That byte is in the same object, because a header
// comes first, and it still is for a pointer just past the object's end.
[[gnu::no_sanitize_address, gnu::no_sanitize_thread]] void PointerSearch::SearchArea(Word begin,
                                                                                     Word end,
                                                                                     Word search) {
  if (begin >= end) return;
  auto& self = *reinterpret_cast<PointerSearch*>(search);
  self.bytes_read_ += end - begin;
  const Granule lowest = self.range_.begin - self.reach_;
  const Word low = arena.base() + Number(lowest) * kGranuleBytes + 1;
  const Word width = (self.range_.size() + 2 * self.reach_) * kGranuleBytes;
  const auto* const last = reinterpret_cast<const Word*>(end);
  for (const auto* word = reinterpret_cast<const Word*>(begin);
       (word = port::FindWordIn(word, last, low, width)) != last; ++word) {
    if (!Barrier::IsRegistered(AddressOf(word)))
      self.HoldAround(lowest + (*word - low) / kGranuleBytes);
  }
}

// A Heap may be a local, and its own memory is no part of a frame.
void PointerSearch::SearchStack(Word begin, Word end, Word search) {
  SearchArea(begin, Min(end, arena.storage_begin()), search);
  SearchArea(Max(begin, arena.base() + arena.bytes()), end, search);
}

bool PointerSearch::Run() {
  for (Granule at{}; (at = arena.occupied().NextSet(at, arena.end())) != arena.end();) {
    const Word begin = arena.AddressAt(at);
    at = arena.occupied().NextClear(at, arena.end());
    SearchArea(begin, arena.AddressAt(at), AddressOf(this));
  }
  // A pin works from memory that is not searched, and its neighbours on the list point into it.
  for (const Anchor* pin = anchors.pins(); pin != nullptr; pin = pin->next()) {
    const Word words[] = {pin->target(), AddressOf(pin)};
    SearchArea(AddressOf(words), AddressOf(words + 2), AddressOf(this));
  }
  const bool is_complete = ForEachSearchedArea(SearchArea, AddressOf(this));
  reach_ = kLargestBias;
  ForEachStack(collector.stack(), SearchStack, AddressOf(this));
  return is_complete;
}

}  // namespace tenure::internal
