#include "holder.hpp"

#include <initializer_list>

#include "../memory/object.hpp"
#include "../roots/anchors.hpp"
#include "../roots/roots.hpp"
#include "../roots/stacks.hpp"
#include "../roots/uses.hpp"

namespace tenure::internal {
namespace {

// Optimisers keep only a biased pointer across a loop, so a word holds every object that it misses
// by no more than that object's length. The limit is the largest offset in a Thumb-2 instruction.
constexpr std::size_t kLargestBias = 4096 / kGranuleBytes;

constexpr Cost kPageCost = 7 * kBitsPerUnit;
constexpr Cost kProbeCost = 30;
constexpr Cost kLookUpCost = 75;

}  // namespace

Holder::Holder(Range range, std::size_t largest, Among among)
    : range_(range), reach_(Min(largest, kLargestBias)), among_(among) {}

// Holds the object at `probe`, if there is one and `word` is near enough to it.
[[gnu::noinline]] void Holder::Probe(Granule word, Granule probe) {
  if (!found_.Contains(probe)) {
    if (!range_.Contains(probe) || !arena.occupied().Test(probe)) return;
    if (among_ == Among::kYoung && arena.marks().Test(probe)) return;
    cost_ += kLookUpCost;
    const Granule start = Object::FindStart(probe, range_.begin);
    if (start == kNowhere) return;
    found_ = {start, start + Object(start).granules()};
  }
  const std::size_t bias = Min(found_.size(), kLargestBias);
  if (word - (found_.begin - bias) <= found_.size() + 2 * bias) {
    Object(found_.begin).header() |= Object::kHeld;
  }
}

// An object no further away than its length covers some power of two of distance from the word's
// granule, or from the one before.
[[gnu::noinline]] void Holder::HoldNear(Granule word) {
  // One side after the other, because neighbouring probes often meet the same object.
  for (std::size_t below = 0; below + 2 != 0; --below) {
    for (std::size_t distance = 0; distance < 2 * reach_;
         distance += Max<std::size_t>(distance, 1)) {
      cost_ += kProbeCost;
      Probe(word, word + (distance ^ below));
    }
  }
}

[[gnu::no_sanitize_address, gnu::no_sanitize_thread]] void Holder::Scan(Word begin, Word end) {
  const Granule lowest = range_.begin - reach_;
  const Word low = arena.base() + Number(lowest) * kGranuleBytes;
  const Word width = (range_.size() + 2 * reach_ + 1) * kGranuleBytes;
  while (begin < end) {
    const Bits exact = roots.SlotsAround(begin);  // These are updated, so they hold nothing.
    const auto* word = reinterpret_cast<const AnyWord*>(begin);
    begin = Min((begin | (kRootPageBytes - 1)) + 1, end);
    cost_ += kLookUpCost;
    if (exact == kAllBits) continue;
    cost_ += kPageCost;
    do {
      if (!TENURE_INTERNAL_LIKELY(*word - low >= width) &&
          (exact & BitFor(AddressOf(word) / kWordBytes)) == 0) {
        HoldNear(lowest + (*word - low) / kGranuleBytes);
      }
    } while (AddressOf(++word) < begin);
  }
}

// A Heap may be a local, and its own memory is no part of a frame.
void Holder::ScanStack(Word begin, Word end, Word holder) {
  auto& self = *reinterpret_cast<Holder*>(holder);
  self.Scan(begin, Min(end, arena.storage_begin()));
  self.Scan(Max(begin, arena.base() + arena.bytes()), end);
}

void Holder::Hold(const Anchor& anchor) {
  for (const Word address : {anchor.target(), AddressOf(&anchor)}) {
    Probe(arena.GranuleOf(address), arena.GranuleOf(address));
  }
}

[[gnu::noinline]] void Holder::HoldList(const Anchor* anchor) {
  for (; anchor != nullptr; anchor = anchor->next()) Hold(*anchor);
}

void Holder::HoldByFrames(const Word* stack) {
  ForEachUse([this](Word address) { Probe(arena.GranuleOf(address), arena.GranuleOf(address)); });
  HoldList(fast_path.iterators);
  ForEachStack(stack, ScanStack, AddressOf(this));
}

void Holder::HoldAll(const Word* stack) {
  HoldList(anchors.pins());
  HoldList(anchors.holds());
  HoldByFrames(stack);
}

}  // namespace tenure::internal
