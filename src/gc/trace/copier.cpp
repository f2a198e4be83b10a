// While this runs, the objects that will move are lifted out: they are marked but not occupied, and
// those that stay are occupied but not marked. So `FindFree` finds an object's new place.
//
// A block's *plan* is where its first marked granule goes. The others follow that one, so no object
// needs a forwarding word. The plans borrow the links of the two block lists, which are empty.

#include "copier.hpp"

#include "../../port/copy.hpp"
#include "../memory/block_list.hpp"
#include "../memory/object.hpp"
#include "../roots/roots.hpp"
#include "pointer_search.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

class Relocation {
 public:
  Relocation(const Range& from, Granule to) : from_(from), to_(to) {}

  /// Gives how many objects stay.
  std::size_t Plan(bool all_stay) const;
  void RedirectSlots();
  Granule Move() const;

 private:
  // A plan is twice a granule. With this bit, an object that stays comes between the block's.
  static constexpr Bits kInterrupted = 1;

  static Bits& PlanOf(Granule at) { return arena.links()[Number(BlockOf(at))]; }

  Granule Replay(Granule place, Granule target);
  void Redirect(AnyWord* words, Bits slots);

  Range from_;
  Granule to_;

  // The last object that `Replay` took a long way past those that stay. Without this, every slot
  // that refers to its block would repeat the search.
  Granule far_from_ = kNowhere, far_to_{};
};

[[gnu::noinline]] std::size_t Relocation::Plan(bool all_stay) const {
  arena.marks().Clear(Granule{0}, from_.begin);
  arena.marks().Clear(from_.end, arena.end());
  arena.occupied().Clear(from_.begin, from_.end);
  std::size_t staying = 0;
  Granule cursor = to_;
  Granule obstacle = kNowhere;  // The first object that stays, from the cursor on.
  Granule unplanned{};          // Where the blocks without a plan begin.
  arena.starts().ForEach(from_.begin, from_.end, [&](Granule start) TENURE_INLINE_LAMBDA {
    if (start >= from_.end) return;
    const Object object(start);
    const std::size_t size = object.granules();
    if (all_stay || object.MustStay()) {
      object.header() &= ~Object::kHeld;
      arena.marks().Clear(start, start + size);
      arena.occupied().Set(start, start + size);
      if (start >= cursor) obstacle = Min(obstacle, start);
      ++staying;
      return;
    }
    if (!TENURE_INTERNAL_LIKELY(cursor + size <= obstacle)) {
      PlanOf(start) |= kInterrupted;
      cursor = arena.FindFree(cursor, arena.end(), size);
      obstacle = arena.occupied().NextSet(cursor, start);
      if (obstacle == start) obstacle = kNowhere;
    }
    while (start + size > unplanned) {
      const Granule first = Max(start, unplanned);
      PlanOf(first) = static_cast<Bits>(2 * Number(cursor + (first - start)));
      unplanned = FirstGranule(BlockOf(first) + 1);
    }
    cursor += size;
  });
  return staying;
}

// Places an interrupted block's objects again, as far as `target`.
[[gnu::noinline]] Granule Relocation::Replay(Granule place, Granule target) {
  const Granule first = FirstGranule(BlockOf(target));
  const Bits moving = arena.marks().UnitOf(first);
  Granule from = first + FirstBit(moving);
  Bits starts = arena.starts().UnitOf(first) & moving & (BitsFrom(Number(from)) >> 1);
  for (Granule next{}; starts != 0 && (next = first + TakeFirstBit(starts)) <= target;
       from = next) {
    const Granule cursor = place + (arena.marks().NextClear(from, next) - from);
    place =
        next == far_from_ ? far_to_ : arena.FindFree(cursor, arena.end(), Object(next).granules());
    if (place - cursor > kBlockGranules) {
      far_from_ = next;
      far_to_ = place;
    }
  }
  return place + (target - from);
}

[[gnu::noinline]] void Relocation::Redirect(AnyWord* words, Bits slots) {
  do {
    AnyWord* const slot = words + TakeFirstBit(slots);
    if (*slot == 0) continue;
    const Granule target = arena.TargetOf(*slot);
    const Bits up_to_target = arena.marks().UnitOf(target) >> (~Number(target) % kBlockGranules);
    if (up_to_target % 2 == 0) continue;
    const Bits plan = PlanOf(target);
    const Granule place = TENURE_INTERNAL_LIKELY((plan & kInterrupted) == 0)
                              ? Granule{plan / 2} + (CountBits(up_to_target) - 1)
                              : Replay(Granule{plan / 2}, target);
    *slot += (place - target) * kGranuleBytes;
  } while (slots != 0);
}

void Relocation::RedirectSlots() {
  for (RootPage* page = roots.top(); page != nullptr; page = Roots::Below(page)) {
    Redirect(page->words(), page->slots);
  }
  const WordIndex end = arena.words_end();
  for (WordIndex word{}; word < end && (word = arena.slots().NextSet(word, end)) != end;) {
    word = word - Number(word) % kBitsPerUnit;
    Redirect(arena.At(word), arena.slots().UnitOf(word));
    word += kBitsPerUnit;
  }
}

// Moves as many neighbours at once as fit before the next object that stays.
[[gnu::noinline]] Granule Relocation::Move() const {
  const Granule end = arena.end();
  Granule cursor = to_;
  Granule obstacle = cursor;
  for (Granule from = from_.begin; (from = arena.marks().NextSet(from, end)) != end;) {
    std::size_t size = Object(from).granules();
    if (cursor + size > obstacle) {
      cursor = arena.FindFree(cursor, end, size);
      obstacle = arena.occupied().NextSet(cursor, end);
    }
    Granule stop = arena.marks().NextClear(from, Min(from + (obstacle - cursor), end));
    if (stop != end && arena.marks().Test(stop)) stop = arena.starts().PreviousSet(stop);
    size = stop - from;
    port::CopyWordPairs(arena.At(FirstWord(from)), arena.At(FirstWord(cursor)), size);
    arena.starts().Move(from, cursor, size);
    arena.slots().Move(FirstWord(from), FirstWord(cursor), 2 * size);
    arena.occupied().Set(cursor, cursor + size);
    cursor += size;

    // Old slots would otherwise be stale pointers in the unused parts of the next objects here.
    const Granule vacated = cursor - from <= size ? cursor : from;
    ZeroWords(arena.At(FirstWord(vacated)), (stop - vacated) * kGranuleBytes);
    from = stop;
  }
  return cursor;
}

}  // namespace

Granule Copier::Compact(Granule floor) {
  const Granule first_gap = arena.occupied().NextClear(floor, arena.end());
  held_ = 0;
  if (arena.occupied().NextSet(first_gap, arena.end()) == arena.end()) return first_gap;
  return Copy({first_gap, arena.end()}, first_gap);
}

Granule Copier::Copy(const Range& from, Granule to) {
  PointerSearch search(from);
  const bool all_stay = !search.Run();
  bytes_searched_ = search.bytes_read();
  settled_ += search.newly_settled();

  Relocation relocation(from, to);
  held_ = relocation.Plan(all_stay);
  relocation.RedirectSlots();
  const Granule packed_end = relocation.Move();

  Bits* links = arena.links();
  Bits* marks = &arena.marks().UnitOf(Granule{0});
  const Bits* occupied = &arena.occupied().UnitOf(Granule{0});
  const Bits* const end = occupied + arena.blocks().size();
  do {
    *links++ = 0;
    *marks++ = *occupied++;
    KeepLoop(links);
    KeepLoop(marks);
  } while (occupied != end);
  dirty_blocks.Detach();
  return packed_end;
}

}  // namespace tenure::internal
