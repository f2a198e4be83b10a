#include "orderer.hpp"

#include "../../port/search.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../trace/worklist.hpp"

namespace tenure::internal {
namespace {

constexpr std::size_t kMostWordsAtOnce = 16 * kBlockWords;

// Raw pointers keep so many generations of destroyed ancestors from being freed. With no limit, a
// list that has raw links back would free nothing until its end.
constexpr std::size_t kMostDestroyedOnPath = 8;

// While a slot is being followed, it holds the `back` of its own object, and where in that object
// the `entry` points. There is room only for the place within a granule, so if that granule is not
// the object's first, it is marked meanwhile.
constexpr Word kIsInterior = kGranuleBytes;
constexpr Word kBackUnit = 2 * kGranuleBytes;

TENURE_INLINE Word PayloadOf(Granule start) { return AddressOf(Object(start).payload()); }
TENURE_INLINE Role RoleOf(Granule start) { return Object(start).type().role; }

bool IsOnPath(Granule start) {
  return Object(start).Has(Object::kDoomed) && !arena.marks().Test(start);
}

// A container's own handle points to the start of its memory, and a `Pointer` to an element does
// not.
TENURE_INLINE bool IsOwnership(Granule start, bool is_interior) {
  return !is_interior && RoleOf(start) == Role::kPart;
}

// What its slots refer to is marked by now. A long object is left to `RawTargets`.
TENURE_INLINE bool MayPointToUnmarked(const Range& object, Budget& budget) {
  if (object.size() > cost::kMostGranulesGlancedAt) return true;
  budget.Spend(object.size() * cost::kGlanceGranule);
  const Word base = arena.base();
  const std::size_t bytes = arena.bytes();
  const AnyWord* const header = &Object(object.begin).header();
  for (const AnyWord* word = header + 2 * object.size(); --word != header;) {
    const Granule target{(*word - base) / kGranuleBytes};
    if (*word - base < bytes && !arena.marks().Test(target)) return true;
  }
  return false;
}

}  // namespace

[[gnu::noinline]] void Orderer::Enter(Granule start, Word entry, std::size_t back) {
  top_ = {start, entry, back};
  next_ = FirstWord(start) + 1;
  end_ = FirstWord(start + Object(start).granules());
}

void Orderer::Start(Granule object) {
  AnyWord& header = Object(object).header();
  header = (is_first_round_ ? header & ~Object::kCut : header) | Object::kDoomed;
  if ((header & Object::kDestroyed) != 0) ++destroyed_on_path_;
  Enter(object, PayloadOf(object), 0);
}

// Whether the top object is memory of a container in the object before it.
bool Orderer::IsOwned() const {
  return top_.back != 0 && IsOwnership(top_.start, top_.entry != PayloadOf(top_.start));
}

TENURE_INLINE void Orderer::Descend(WordIndex slot, Granule start) {
  if (IsOwnership(start, *arena.At(slot) != PayloadOf(start)) && !IsOwned()) {
    ++depth_;
    owners_[depth_ % kRememberedOwners] = {top_.start, depth_};
  }
  const Granule entered = arena.GranuleOf(top_.entry);
  if (entered != top_.start) space.MakeOld(entered, entered + 1);
  const Word interior = top_.entry != PayloadOf(top_.start) ? kIsInterior : 0;
  const Word offset = (top_.entry - arena.base()) % kGranuleBytes;
  const Word entry = std::exchange(*arena.At(slot), top_.back * kBackUnit + interior + offset);
  Start(start);
  top_.entry = entry;
  top_.back = Number(slot) + 1;
}

// Returns to the object before the top one, and gives the slot that led from there.
[[gnu::noinline]] AnyWord* Orderer::Ascend() {
  const bool was_owned = depth_ != 0 && IsOwned();
  const WordIndex index{top_.back - 1};
  AnyWord* const slot = arena.At(index);
  const Word saved = std::exchange(*slot, top_.entry);
  const Granule start = Object::StartOf(GranuleOf(index));
  Enter(start, arena.AddressAt(start) + saved % kGranuleBytes, saved / kBackUnit);
  next_ = index + 1;
  if ((saved & kIsInterior) != 0) {
    const Granule entered = arena.marks().NextSet(start, GranuleOf(end_));
    if (entered != GranuleOf(end_)) {
      space.MakeYoung(entered, entered + 1, 1);
      top_.entry += (entered - start) * kGranuleBytes;
    }
  }
  if (was_owned && !IsOwned()) --depth_;
  return slot;
}

void Orderer::Cut(AnyWord* slot) const {
  *slot = 0;
  Object(top_.start).header() |= Object::kCut;
}

// Whether the top object is `owner`, or is memory of a container that lies in `owner`.
// A table's nodes make a long path, so it climbs that only if it has forgotten the table's owner,
// or is asked about a node.
bool Orderer::Owns(Granule owner, Budget& budget) {
  if (owner == top_.start || !IsOwned()) return owner == top_.start;
  Owner& known = owners_[depth_ % kRememberedOwners];
  if (known.depth == depth_ && (known.start == owner || RoleOf(owner) != Role::kPart)) {
    return known.start == owner;
  }
  Granule start = top_.start;
  Cost price = 0;
  for (std::size_t back = top_.back; start != owner; price += cost::kClimb) {
    const WordIndex slot{back - 1};
    start = Object::StartOf(GranuleOf(slot));
    back = *arena.At(slot) / kBackUnit;
    if (back == 0 || !IsOwnership(start, (*arena.At(slot) & kIsInterior) != 0)) {
      known = {start, depth_};
      break;
    }
  }
  SpendOrOverrun(budget, price);
  return start == owner;
}

// The slot that would close this cycle is a container's, which must not look empty. So the search
// backs up to the last handle that may be null, and cuts that. It comes to those objects again
// later.
void Orderer::CutNearestHandle() {
  for (;;) {
    const bool is_handle = !IsOwnership(top_.start, top_.entry != PayloadOf(top_.start)) &&
                           RoleOf(top_.start) != Role::kHold;
    Object(top_.start).header() &= ~Object::kDoomed;
    AnyWord* const slot = Ascend();
    if (is_handle && RoleOf(top_.start) != Role::kHold) return Cut(slot);
  }
}

// A captured address cannot be made null. An object on the path is destroyed before the top one, so
// a `Function` that has captured it is cut instead, unless that `Function` is the object's own.
bool Orderer::WouldOutliveItsCaptures(Granule closure, Budget& budget) {
  for (Granule holder = closure, next = kNowhere; holder != kNowhere;
       holder = std::exchange(next, kNowhere)) {
    const WordIndex end = FirstWord(holder + Object(holder).granules());
    for (WordIndex slot = FirstWord(holder); (slot = arena.slots().NextSet(slot, end)) != end;
         slot += 1) {
      const Granule target = arena.GranuleOf(*arena.At(slot));
      if (target >= arena.end()) continue;
      const Granule start = Object::StartOf(target);
      if (RoleOf(start) == Role::kHold) {
        next = start;
      } else if (holder != closure && IsOnPath(start) && !Owns(start, budget)) {
        return true;
      }
    }
  }
  return false;
}

TENURE_INLINE void Orderer::Follow(WordIndex index, Budget& budget) {
  AnyWord* const slot = arena.At(index);
  const Word value = *slot;
  if (value == 0) return;

  // From an element, climbing a tree would finish its head first, and miss a cycle through that.
  if (index == FirstWord(top_.start) + 2 && Object(top_.start).type().has_parent) return;
  const Granule start = Object::StartOf(arena.TargetOf(value));
  if (Object(start).Has(Object::kDestroyed)) {  // Only a container's link to its own memory is.
    *slot = 0;
    return;
  }
  const bool is_marked = arena.marks().Test(start);
  const bool is_doomed = Object(start).Has(Object::kDoomed);
  if (is_marked && !is_doomed) return;

  const Role role = RoleOf(start);
  if (arena.GranuleOf(value) >= arena.end()) {
    *slot = 0;  // It is weak.
  } else if (is_doomed && !is_marked) {
    if (RoleOf(top_.start) == Role::kHold) return;
    if (!IsOwnership(start, value != PayloadOf(start))) return Cut(slot);
    if (!Owns(start, budget)) CutNearestHandle();
  } else if (role == Role::kClosure && RoleOf(top_.start) != Role::kHold &&
             WouldOutliveItsCaptures(start, budget)) {
    Cut(slot);
  } else if (!is_marked) {
    Descend(index, start);
  }
}

// A destroyed object's slots may hold anything, because their storage may have been used again.
TENURE_INLINE void Orderer::Retain(WordIndex index) {
  AnyWord* const word = arena.At(index);
  const bool is_slot = arena.slots().Test(index);
  const Granule target = is_slot ? arena.TargetOf(*word) : arena.GranuleOf(*word);
  if (target < arena.end() && arena.occupied().Test(target)) {
    const Object object(Object::StartOf(target));
    if (arena.marks().Test(target) && !object.Has(Object::kDoomed)) return;
    const bool is_weak = arena.GranuleOf(*word) != target;
    const bool is_beyond_reach =
        object.Has(Object::kDestroyed) && (is_slot || destroyed_on_path_ == kMostDestroyedOnPath);
    if (!is_weak && !is_beyond_reach) {
      if (!object.Has(Object::kDoomed)) Descend(index, Object::StartOf(target));
      return;
    }
  }
  if (is_slot) *word = 0;
}

WordIndex Orderer::NextRawPointer(WordIndex stop) const {
  const auto* const first = reinterpret_cast<const Word*>(arena.At(next_));
  const Word* const word =
      port::FindWordIn(first, first + (stop - next_), arena.base(), arena.bytes());
  return next_ + static_cast<std::size_t>(word - first);
}

// Takes `next_` just past the next word to follow, and gives that word. If there is none for some
// way, it gives `next_`.
TENURE_INLINE WordIndex Orderer::Seek(Budget& budget) {
  budget.Spend(cost::kOrderStep);
  if (TENURE_INTERNAL_LIKELY(is_ordering_ && end_ - next_ < kBitsPerUnit)) {
    const Bits slots = arena.slots().Read(next_) & ~BitsFrom(end_ - next_);
    if (slots == 0) return next_ = end_;
    next_ += FirstBit(slots) + 1;
    return next_ - 1;
  }
  const WordIndex stop = Min(next_ + (is_ordering_ ? kMostWordsAtOnce : kBlockWords), end_);
  WordIndex word = arena.slots().NextSet(next_, stop);
  if (!is_ordering_) {
    word = NextRawPointer(word);
    budget.Spend(cost::kRawSearch / 5 + 4 * static_cast<Cost>(word - next_));
  }
  budget.Spend((word - next_) / kBlockWords * cost::kOrderBlock);
  next_ = word != stop ? word + 1 : stop;
  return word;
}

TENURE_INLINE void Orderer::Finish(OrderList& list, Budget& budget) {
  const Range whole{top_.start, GranuleOf(end_)};
  const Object object(whole.begin);
  if (TENURE_INTERNAL_LIKELY(IsWithinBlock(whole))) {
    space.MakeOldWithinUnit(whole.begin, whole.size());
  } else {
    space.MakeOld(whole.begin, whole.end);
    budget.Spend(whole.size() / kBlockGranules * cost::kOrderBlock);
  }
  worklist.Postpone(BlockOf(whole.begin));
  if (object.Has(Object::kDestroyed)) --destroyed_on_path_;
  if (!may_have_raw_pointers_) may_have_raw_pointers_ = MayPointToUnmarked(whole, budget);
  if (object.ordering() != nullptr) {
    budget.Spend(list.CostOfPush());
    list.Push(whole.begin);
  }
  top_.back != 0 ? void(Ascend()) : void(top_.entry = 0);
}

bool Orderer::Advance(OrderList& list, Budget& budget) {
  do {
    if (!budget.Allows(cost::kLargestOrderStep +
                       (is_ordering_ ? list.CostOfPush() : cost::kRawSearch)))
      return false;
    const WordIndex word = Seek(budget);
    if (word != next_) {
      is_ordering_ ? Follow(word, budget) : Retain(word);
    } else if (word == end_) {
      Finish(list, budget);
    }
  } while (is_searching());
  return true;
}

}  // namespace tenure::internal
