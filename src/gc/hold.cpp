// Finds the objects that the program is using through raw pointers. Holding one does not keep it
// alive, so a stale word costs at worst a missed move.

#include "../port/stack.hpp"
#include "phases.hpp"
#include "roots.hpp"
#include "stacks.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {
namespace {

// Optimisers keep only a biased pointer across a loop, so a word holds every object that it misses
// by no more than that object's length. The limit is the largest offset in a Thumb-2 instruction.
constexpr std::size_t kLargestBias = 4096 / kGranuleBytes;

TENURE_INTERNAL_FAST void HoldIfNear(Granule word, Granule start) {
  const Object object(start);
  const std::size_t size = object.granules();
  const std::size_t bias = size < kLargestBias ? size : kLargestBias;
  if (word - (start - bias) <= size + 2 * bias) object.header() |= Object::kHeld;
}

// Tries the object at `probe`, if there is one.
[[gnu::noinline]] void Probe(Granule word, Granule probe) {
  if (heap_state.condemned.Contains(probe) && Live().Test(probe)) {
    HoldIfNear(word, Starts().PreviousSet(probe));
  }
}

[[gnu::noinline]] void HoldNear(Granule word, std::size_t reach) {
  // While every object is small, it is quickest to try each one that begins near enough.
  const Granule first = word - 2 * reach;
  const Range& condemned = heap_state.condemned;
  if (kFavourSpeed && 3 * reach < kBitsPerUnit && condemned.Contains(first)) {
    const Granule end = word + reach < condemned.end ? word + reach + 1 : condemned.end;
    for (Bits starts = Starts().Read(first, end - first); starts != 0;) {
      HoldIfNear(word, first + TakeFirstBit(starts));
    }
    return;
  }

  // An object no further away than its length covers some power of two of distance from the word's
  // granule, or from the one before.
  for (std::size_t distance = 0; distance < 2 * reach; distance += distance != 0 ? distance : 1) {
    Probe(word, word + distance);
    Probe(word, word - 1 - distance);
  }
}

[[gnu::no_sanitize_address]] void ScanWords(Word begin, Word end, std::size_t reach) {
  const Granule lowest = heap_state.condemned.begin - reach;
  const Word low = heap_state.base + lowest * kGranuleBytes;
  const Word width = (heap_state.condemned.size() + 2 * reach + 1) * kGranuleBytes;
  const auto own = reinterpret_cast<Word>(RecentBottom());
  const Word own_bytes = reinterpret_cast<Word>(WordAt(heap_state.words)) - own;

  for (Word page = begin - begin % kRootPageBytes; page < end; page += kRootPageBytes) {
    // A Heap may be a local.
    if (page - own < own_bytes) page += (own + own_bytes - page) / kRootPageBytes * kRootPageBytes;
    Bits words = ~RootsInPage(page);
    if (page < begin) words &= BitsFrom(begin / kWordBytes);
    if (end - page < kRootPageBytes) words &= ~BitsFrom(end / kWordBytes);
    while (words != 0) {
      const AnyWord* const word = reinterpret_cast<const AnyWord*>(page) + TakeFirstBit(words);
      if (*word - low < width && reinterpret_cast<Word>(word) - own >= own_bytes) {
        HoldNear(lowest + (*word - low) / kGranuleBytes, reach);
      }
    }
  }
}

void HoldExactly(Word address) { Probe(GranuleOf(address), GranuleOf(address)); }

void HoldAnchored(const Anchor* anchor) {
  for (; anchor != nullptr; anchor = anchor->next()) {
    HoldExactly(anchor->target());
    HoldExactly(reinterpret_cast<Word>(anchor));
  }
}

}  // namespace

void HoldObjectsInUse(std::size_t largest, const Word* stack) {
  for (const Unfinished* object = heap_state.unfinished; object != nullptr;
       object = object->outer) {
    HoldExactly(reinterpret_cast<Word>(object->payload));
  }
  HoldAnchored(heap_state.users.pins);
  HoldAnchored(heap_state.users.iterators);
  port::ForEachLocalsArea(reinterpret_cast<Word>(stack), StackBase(), ScanWords,
                          largest < kLargestBias ? largest : kLargestBias);
}

}  // namespace tenure::internal
