// Sliding compaction, in place. Objects keep their order, except that they pass the ones that stay
// and so fill the gaps below those.
//
// Meanwhile `live` covers only the objects that move: a start without it is one that stays. A
// block's plan is where its first `live` granule goes, and the others follow that one, so no object
// needs a forwarding word.

#include "phases.hpp"
#include "roots.hpp"

namespace tenure::internal {
namespace {

// A plan is twice a granule. This bit says that an object that stays comes between the block's.
constexpr std::uint32_t kInterrupted = 1;

// The first object in the range that stays, or the range's end.
Granule NextStaying(Granule begin, Granule end) {
  while ((begin = Starts().NextSet(begin, end)) != end && Live().Test(begin)) {
    begin = Live().NextClear(begin, end);
  }
  return begin;
}

// The first place from `cursor` on that has `size` granules clear of the objects that stay.
Granule Place(Granule cursor, std::size_t size) {
  for (;;) {
    const Granule obstacle = NextStaying(cursor, cursor + size);
    if (obstacle == cursor + size) return cursor;
    cursor = obstacle + Object(obstacle).granules();
  }
}

// Gives where the last object that stays ends. Past that, nothing can be in the way.
[[gnu::noinline]] Granule Plan(Granule first_gap) {
  Granule cursor = first_gap;
  Granule obstacles_end = 0;
  Granule unplanned = 0;  // Where the blocks without a plan begin.
  Starts().ForEach(first_gap, ArenaEnd(), [&](Granule start) {
    const Object object(start);
    const std::size_t size = object.granules();
    if (object.MustStay()) {
      object.header() &= ~Object::kHeld;
      obstacles_end = start + size;
      return Live().Clear(start, obstacles_end);
    }
    if (cursor < obstacles_end) {
      const Granule place = Place(cursor, size);
      if (place != cursor) heap_state.notes[start / kBlockGranules].plan |= kInterrupted;
      cursor = place;
    }
    while (start + size > unplanned) {
      const Granule first = start > unplanned ? start : unplanned;
      heap_state.notes[first / kBlockGranules].plan =
          static_cast<std::uint32_t>(2 * (cursor + first - start));
      unplanned = (first | (kBlockGranules - 1)) + 1;
    }
    cursor += size;
  });
  Live().Clear(0, first_gap);
  return obstacles_end;
}

// Places an interrupted block's objects again, as far as `target`. The last object that went a long
// way past obstacles is remembered, or every slot that refers to its block would repeat the search.
[[gnu::noinline]] Granule Replay(Granule cursor, Granule target) {
  for (Granule from = target - target % kBlockGranules;;) {
    from = Live().NextSet(from, ArenaEnd());
    const Granule start = Starts().PreviousSet(from);
    const std::size_t size = start + Object(start).granules() - from;
    Range& leap = heap_state.leap;
    const Granule place = from == leap.end ? leap.begin : Place(cursor, size);
    if (place - cursor > kBlockGranules) leap = {place, from};
    cursor = place;
    if (target < from + size) return cursor + (target - from);
    from += size;
    cursor += size;
  }
}

TENURE_INTERNAL_FAST void Redirect(AnyWord* slot) {
  const Granule target = TargetOf(*slot);
  if (kFavourSpeed && target < heap_state.condemned.begin) return;
  const std::size_t block = target / kBlockGranules;
  const Bits up_to_target = Live().unit(block) >> (~target % kBlockGranules);
  if (up_to_target % 2 == 0) return;
  const std::uint32_t plan = heap_state.notes[block].plan;
  const Granule place = TENURE_INTERNAL_LIKELY((plan & kInterrupted) == 0)
                            ? plan / 2 + CountBits(up_to_target) - 1
                            : Replay(plan / 2, target);
  *slot += (place - target) * kGranuleBytes;
}

[[gnu::noinline]] void RedirectEach(AnyWord* words, Bits slots) {
  while (slots != 0) Redirect(words + TakeFirstBit(slots));
}

void RedirectAll() {
  for (const RootPage* page = heap_state.pages; page != heap_state.pages_end; ++page) {
    RedirectEach(reinterpret_cast<AnyWord*>(page->address), page->slots);
  }
  for (std::size_t index = 0;
       (index = Slots().NextSet(index, heap_state.words)) != heap_state.words;) {
    RedirectEach(WordAt(index), Slots().unit(index / kBitsPerUnit) << (index % kBitsPerUnit));
    index = (index | (kBitsPerUnit - 1)) + 1;
  }
}

[[gnu::noinline]] void MoveBits(Bitmap map, std::size_t from, std::size_t to, std::size_t count) {
  for (;; from += kBitsPerUnit, to += kBitsPerUnit, count -= kBitsPerUnit) {
    if (const Bits bits = map.Read(from, count)) {
      map.Flip(from, bits);
      map.Flip(to, bits);
    }
    if (count <= kBitsPerUnit) return;
  }
}

// Moves as many neighbours at once as fit before the next object that stays. `live` is brought up
// to date a stretch at a time, behind the cursor.
[[gnu::noinline]] Granule Move(Granule first_gap, Granule obstacles_end) {
  Granule stretch = 0;
  Granule cursor = first_gap;
  for (Granule from = cursor; (from = Live().NextSet(from, ArenaEnd())) != ArenaEnd();) {
    std::size_t size = Live().NextClear(from, ArenaEnd()) - from;
    if (cursor < obstacles_end && Place(cursor, size) != cursor) {
      size = Object(from).granules();
      Live().Set(stretch, cursor);
      stretch = Place(cursor, size);
      Live().Clear(cursor, stretch);
      cursor = stretch;
    }
    port::CopyWordPairs(WordAt(2 * from), WordAt(2 * cursor), size);
    MoveBits(Starts(), from, cursor, size);
    MoveBits(Slots(), 2 * from, 2 * cursor, 2 * size);
    from += size;
    cursor += size;
  }
  Live().Set(stretch, cursor);
  Live().Clear(cursor, ArenaEnd());
  return cursor;
}

}  // namespace

Granule Compact() {
  const Granule first_gap = heap_state.condemned.begin;
  heap_state.leap = {0, 0};
  const Granule obstacles_end = Plan(first_gap);
  RedirectAll();
  const Granule end = Move(first_gap, obstacles_end);
  for (Granule at = first_gap; (at = NextStaying(at, ArenaEnd())) != ArenaEnd();) {
    Live().Set(at, at + Object(at).granules());
  }
  return end;
}

}  // namespace tenure::internal
