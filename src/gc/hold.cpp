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

struct Scan {
  Range condemned;
  std::size_t reach;
};

// Holds the object at `probe`, if there is one and it is near enough to `word`.
void HoldIfNear(const Scan& scan, Granule word, Granule probe) {
  if (!scan.condemned.Contains(probe) || !Live().Test(probe)) return;
  const Granule start = Starts().PreviousSet(probe);
  const Object object(start);
  const std::size_t size = object.granules();
  const std::size_t bias = size < kLargestBias ? size : kLargestBias;
  if (word - (start - bias) <= size + 2 * bias) object.header() |= Object::kHeld;
}

// An object no further away than its length covers some power of two of distance.
void HoldNear(const Scan& scan, Granule word) {
  HoldIfNear(scan, word, word);
  for (std::size_t distance = 1; distance <= 2 * scan.reach; distance *= 2) {
    HoldIfNear(scan, word, word + distance);
    HoldIfNear(scan, word, word - distance);
  }
}

[[gnu::no_sanitize_address]] void ScanWords(Word begin, Word end, const void* context) {
  const Scan& scan = *static_cast<const Scan*>(context);
  const Granule lowest = scan.condemned.begin - scan.reach;
  const Word low = heap_state.base + lowest * kGranuleBytes;
  const Word width = (scan.condemned.size() + 2 * scan.reach + 1) * kGranuleBytes;
  const auto own_begin = reinterpret_cast<Word>(RecentBottom());
  const auto own_end = reinterpret_cast<Word>(WordAt(heap_state.words));

  while (begin < end) {
    if (begin == own_begin) begin = own_end;  // The Heap is a local.
    const Word page = begin - begin % kRootPageBytes;
    Word stop = page + kRootPageBytes < end ? page + kRootPageBytes : end;
    if (own_begin - begin < stop - begin) stop = own_begin;
    const Bits roots = RootsInPage(page);
    for (; begin < stop; begin += kWordBytes) {
      const Word offset = *reinterpret_cast<const AnyWord*>(begin) - low;
      if (offset < width && (roots & BitFor(begin / kWordBytes)) == 0) {
        HoldNear(scan, lowest + offset / kGranuleBytes);
      }
    }
  }
}

void HoldExactly(const Scan& scan, Word address) {
  HoldIfNear(scan, GranuleOf(address), GranuleOf(address));
}

void HoldAnchored(const Scan& scan, const Anchor* anchor) {
  for (; anchor != nullptr; anchor = anchor->next()) {
    HoldExactly(scan, anchor->target());
    HoldExactly(scan, reinterpret_cast<Word>(anchor));
  }
}

}  // namespace

void HoldObjectsInUse(Range condemned, std::size_t largest, const Word* stack) {
  const Scan scan{condemned, largest < kLargestBias ? largest : kLargestBias};
  for (const Unfinished* object = heap_state.unfinished; object != nullptr; object = object->outer) {
    HoldExactly(scan, reinterpret_cast<Word>(object->payload));
  }
  HoldAnchored(scan, heap_state.users.pins);
  HoldAnchored(scan, heap_state.users.iterators);
  port::ForEachLocalsArea(reinterpret_cast<Word>(stack), StackBase(), ScanWords, &scan);
}

}  // namespace tenure::internal
