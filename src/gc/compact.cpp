// Sliding compaction, in place. Objects keep their order, except that they pass the ones that stay
// and so fill the gaps below those.
//
// Meanwhile `live` covers only the objects that move: a start without it is one that stays. An
// object's new place is its block's plan plus the `live` granules before it in the block, so no
// object needs a forwarding word.

#include "phases.hpp"
#include "roots.hpp"

namespace tenure::internal {
namespace {

// A plan is twice a granule. This bit says that an object that stays interrupts the block's.
// A block in which no object starts has, instead of a plan, the start of the one that covers it.
constexpr std::uint32_t kInterrupted = 1;

// The first object in the range that stays, or the range's end.
Granule NextStaying(Granule begin, Granule end) {
  for (; begin < end; begin += kBlockGranules - begin % kBlockGranules) {
    const std::size_t block = begin / kBlockGranules;
    const Bits staying = (Starts().unit(block) & ~Live().unit(block)) << (begin % kBlockGranules);
    if (staying != 0) {
      begin += FirstBit(staying);
      break;
    }
  }
  return begin < end ? begin : end;
}

// The first place from `cursor` on that has `size` granules clear of the objects that stay.
Granule Place(Granule cursor, std::size_t size) {
  for (;;) {
    const Granule obstacle = NextStaying(cursor, cursor + size);
    if (obstacle == cursor + size) return cursor;
    cursor = obstacle + Object(obstacle).granules();
  }
}

// The last object that had to go a long way past ones that stay. Every slot that refers to its
// block would otherwise repeat the search.
struct Leap {
  Granule start, place;
};

// Places the moving objects that start in a block up to `last`, and gives where that one goes.
Granule PlaceEach(Granule cursor, Granule last, Leap& leap) {
  const std::size_t block = last / kBlockGranules;
  for (Bits moving = Starts().unit(block) & Live().unit(block);;) {
    const Granule start = block * kBlockGranules + TakeFirstBit(moving);
    const std::size_t size = Object(start).granules();
    const Granule place = start == leap.start ? leap.place : Place(cursor, size);
    if (place - cursor > kBlockGranules) leap = {start, place};
    if (start == last) return place;
    cursor = place + size;
  }
}

void SetApartThoseThatStay(Granule first_gap) {
  Starts().ForEach(first_gap, ArenaEnd(), [](Granule start) {
    const Object object(start);
    if (!object.MustStay()) return;
    object.header() &= ~Object::kHeld;
    Live().Clear(start, start + object.granules());
  });
  Live().Clear(0, first_gap);
}

// The `live` granules of a block's own objects that come before the one at `start`.
TENURE_INTERNAL_FAST std::size_t GranulesBefore(Granule start) {
  const std::size_t block = start / kBlockGranules;
  const Bits own = Live().unit(block) & BitsFrom(FirstBit(Starts().unit(block)));
  return CountBits(own & ~BitsFrom(start));
}

void Plan(Granule first_gap, Leap& leap) {
  Granule cursor = first_gap;
  Granule last = 0;
  for (std::size_t block = first_gap / kBlockGranules; block != BlocksFor(ArenaEnd()); ++block) {
    std::uint32_t& plan = heap_state.notes[block].plan;
    const Bits moving = Starts().unit(block) & Live().unit(block);
    plan = static_cast<std::uint32_t>(last);
    if (moving == 0) continue;
    last = (block + 1) * kBlockGranules - 1 - static_cast<Granule>(__builtin_ctz(moving));
    const std::size_t last_size = Object(last).granules();
    const Granule end = cursor + GranulesBefore(last) + last_size;
    plan = static_cast<std::uint32_t>(2 * cursor);
    if (NextStaying(cursor, end) == end) {
      cursor = end;
    } else {
      plan |= kInterrupted;
      cursor = PlaceEach(cursor, last, leap) + last_size;
    }
  }
}

void Redirect(AnyWord* slot, Leap& leap) {
  const Granule target = TargetOf(*slot);
  if (!Live().Test(target)) return;
  const std::size_t block = target / kBlockGranules;
  const Granule start =
      Starts().unit(block) != 0 ? Starts().PreviousSet(target) : heap_state.notes[block].plan;
  const std::uint32_t plan = heap_state.notes[start / kBlockGranules].plan;
  const Granule place = (plan & kInterrupted) == 0 ? plan / 2 + GranulesBefore(start)
                                                   : PlaceEach(plan / 2, start, leap);
  *slot += (place - start) * kGranuleBytes;
}

void MoveBits(Bitmap map, std::size_t from, std::size_t to, std::size_t count) {
  for (std::size_t done = 0; done < count; done += kBitsPerUnit) {
    const Bits bits = map.Read(from + done, count - done);
    map.Flip(from + done, bits);
    map.Flip(to + done, bits);
  }
}

// Moves as many neighbours at once as fit before the next object that stays.
Granule Move(Granule first_gap) {
  Granule cursor = first_gap;
  for (Granule from = cursor; (from = Live().NextSet(from, ArenaEnd())) != ArenaEnd();) {
    std::size_t size = Object(from).granules();
    cursor = Place(cursor, size);
    const std::size_t run = Live().NextClear(from, ArenaEnd()) - from;
    if (NextStaying(cursor + size, cursor + run) == cursor + run) size = run;

    if (cursor != from) {
      CopyGranules(from, cursor, size);
      MoveBits(Starts(), from, cursor, size);
      MoveBits(Live(), from, cursor, size);
      MoveBits(Slots(), 2 * from, 2 * cursor, 2 * size);
    }
    from += size;
    cursor += size;
  }
  return cursor;
}

void RestoreThoseThatStayed(Granule first_gap) {
  Live().Set(0, first_gap);
  for (Granule start = first_gap; (start = NextStaying(start, ArenaEnd())) != ArenaEnd();) {
    Live().Set(start, start + Object(start).granules());
  }
}

}  // namespace

Granule Compact(Granule first_gap) {
  SetApartThoseThatStay(first_gap);
  Leap leap{ArenaEnd(), 0};
  Plan(first_gap, leap);
  ForEachRoot([&leap](AnyWord* slot) { Redirect(slot, leap); });
  Slots().ForEach(0, heap_state.words,
                  [&leap](std::size_t index) { Redirect(WordAt(index), leap); });
  const Granule end = Move(first_gap);
  RestoreThoseThatStayed(first_gap);
  return end;
}

}  // namespace tenure::internal
