// One round of ordering and running destructors: see `Ordering`.

#include "../memory/block_list.hpp"
#include "../roots/stacks.hpp"
#include "../trace/sweeper.hpp"
#include "../trace/worklist.hpp"
#include "orderer.hpp"
#include "raw_targets.hpp"
#include "reserve.hpp"
#include "revival.hpp"
#include "temporaries.hpp"

namespace tenure::internal {
namespace {

class Destroyer {
 public:
  void Begin(const Range& first, const Range& second, bool is_first_round);
  bool Order(Budget& budget);
  bool Destroy(Budget& budget);
  Granule Take(const TypeInfo& type, std::size_t size);

 private:
  // The search starts from the program's own objects first, and only then from containers' memory
  // and closures, so that a cycle is cut at the handle that leads back to an owner.
  enum class Phase : std::uint8_t {
    kReserving,
    kClearingFlags,
    kFromObjects,
    kFromParts,
    kFromRawPointers,
    kOrdered,
    kUnmarking,
    kRunning,
    kKeepingAll
  };

  void Enter(Phase phase);
  bool HoldReserve(Budget& budget);
  bool ClearFlags(Budget& budget);
  bool StartSearch(Budget& budget);
  bool StartSearchByRawPointer(Budget& budget);
  bool Unmark(Budget& budget);
  bool Run(Budget& budget);
  bool RunOne(Granule start, Budget& budget);
  bool KeepAll(Budget& budget);

  Orderer orderer_;
  OrderList list_;
  RawTargets raw_targets_;
  Temporaries temporaries_;
  Phase phase_ = Phase::kReserving;
  Blocks ranges_[2] = {}, to_do_[2] = {};
  Granule block_{};  // These starts of this block are still to be looked at.
  Bits starts_ = 0;
  bool is_first_round_ = false, has_seen_parts_ = false;

  bool any_allocates_ = false;  // Some destructor of this program has.
  std::size_t first_room_ = 0;  // What was free for the destructors of the first round,
  std::size_t kept_ = 0;        // and what they and the later ones have stored.
  std::size_t taken_ = 0;       // By the destructor that is running.
  std::size_t room_ = 0;        // What those of this round may still take.
};

Destroyer destroyer;

void Destroyer::Begin(const Range& first, const Range& second, bool is_first_round) {
  ranges_[0] = BlocksAround(first);
  ranges_[1] = BlocksAround(second);
  has_seen_parts_ = false;
  heard = {};
  is_first_round_ = is_first_round;
  orderer_.BeginRound(is_first_round);
  list_.Open();
  collector.set_take_for_destructor(
      [](const TypeInfo& type, std::size_t size) { return destroyer.Take(type, size); });
  phase_ = Phase::kReserving;
}

// This comes first, or the list could borrow the last block that is large enough.
bool Destroyer::HoldReserve(Budget& budget) {
  if (!budget.Allows(cost::kHoldReserve)) return false;
  const bool must_hold = any_allocates_ && !reserve.is_held();
  budget.Spend(must_hold ? cost::kHoldReserve : cost::kStartOrder);
  const bool lacks_room = must_hold && !reserve.Hold() && sweeper.room() != Sweeper::Room::kMade;
  sweeper.set_room(lacks_room ? Sweeper::Room::kLacking : Sweeper::Room::kEnough);

  // What earlier destructors have stored may be garbage by now, which only a new trace can tell.
  sweeper.set_putting_off(lacks_room || (!is_first_round_ && kept_ > first_room_ / 2));
  Enter(is_first_round_ ? Phase::kFromObjects : Phase::kClearingFlags);
  return true;
}

void Destroyer::Enter(Phase phase) {
  phase_ = phase;
  to_do_[0] = ranges_[0];
  to_do_[1] = ranges_[1];
}

// The objects that the last round did not get to are still flagged.
bool Destroyer::ClearFlags(Budget& budget) {
  for (Blocks& blocks : to_do_) {
    for (; !blocks.empty(); blocks.begin += 1) {
      const Granule first = FirstGranule(blocks.begin);
      Bits dead = arena.starts().UnitOf(first) & ~arena.marks().UnitOf(first);
      if (!budget.Allows(kBlockGranules * cost::kClearFlag)) return false;
      for (budget.Spend(cost::kClearFlag); dead != 0; budget.Spend(cost::kClearFlag)) {
        Object(first + TakeFirstBit(dead)).header() &= ~Object::kDoomed;
      }
    }
  }
  Enter(Phase::kFromObjects);
  return true;
}

// Looks at the next dead loud object, or ends the phase.
bool Destroyer::StartSearch(Budget& budget) {
  if (!budget.Allows(cost::kStartOrder)) return false;
  if (starts_ != 0) {
    budget.Spend(cost::kStartOrder);
    const Granule start = block_ + TakeFirstBit(starts_);
    if (arena.marks().Test(start)) return true;
    if (phase_ == Phase::kFromParts || Object(start).type().role == Role::kObject) {
      orderer_.Start(start);
    } else {
      has_seen_parts_ = true;
    }
    return true;
  }
  for (Blocks& blocks : to_do_) {
    if (blocks.empty()) continue;
    starts_ = Sweeper::FindLoud(blocks, budget);
    budget.Spend(cost::kStartOrder);
    if (starts_ == 0) return blocks.empty();
    block_ = FirstGranule(blocks.begin);
    blocks.begin += 1;
    return true;
  }
  Enter(phase_ == Phase::kFromObjects && has_seen_parts_ ? Phase::kFromParts
                                                         : Phase::kFromRawPointers);
  if (phase_ == Phase::kFromRawPointers && !orderer_.may_have_raw_pointers())
    phase_ = Phase::kOrdered;
  raw_targets_.Begin();
  return true;
}

// Only quiet objects are left, so these searches add nothing to the order.
bool Destroyer::StartSearchByRawPointer(Budget& budget) {
  if (!budget.Allows(cost::kRawSearch)) return false;
  if (raw_targets_.is_done()) phase_ = Phase::kOrdered;
  orderer_.FollowRawPointers();
  const Granule start = raw_targets_.Next(budget);
  if (start != kNowhere) orderer_.Start(start);
  return true;
}

bool Destroyer::Order(Budget& budget) {
  if (phase_ == Phase::kReserving && !HoldReserve(budget)) return false;
  if (phase_ == Phase::kClearingFlags && !ClearFlags(budget)) return false;
  while (phase_ != Phase::kOrdered) {
    const bool has_advanced = orderer_.is_searching()             ? orderer_.Advance(list_, budget)
                              : phase_ == Phase::kFromRawPointers ? StartSearchByRawPointer(budget)
                                                                  : StartSearch(budget);
    if (!has_advanced) return false;
  }
  return true;
}

// If they are put off, the doomed objects simply stay marked.
bool Destroyer::Unmark(Budget& budget) {
  while (starts_ != 0 || !worklist.pending().empty()) {
    if (!budget.Allows(cost::kUndoomBlock + cost::kUndoomObject)) return false;
    if (starts_ == 0) {
      block_ = FirstGranule(worklist.TakePending());
      starts_ = arena.starts().UnitOf(block_);
      budget.Spend(cost::kUndoomBlock);
    }
    const Granule start = block_ + TakeFirstBit(starts_);
    const Object object(start);
    budget.Spend(cost::kClearFlag);
    if (!object.Has(Object::kDoomed)) continue;
    const Range whole{start, start + object.granules()};
    budget.Spend(cost::kUndoomObject + whole.size() / kBlockGranules * cost::kClearFlag);
    sweeper.is_putting_off() ? PutOff(whole)
                             : space.MakeYoung(whole.begin, whole.end, whole.size());
  }
  return true;
}

// Gives false if it is an array, and the budget ended before its elements did.
bool Destroyer::RunOne(Granule start, Budget& budget) {
  const Object object(start);
  const TypeInfo& type = object.type();
  collector.set_dying({start, start + object.granules()});
  std::size_t end = 1;
  std::size_t count = 1;
  if (type.elements_offset != 0) {
    end = sweeper.elements_left() != 0 ? sweeper.elements_left() : *object.payload();
    count = budget.Affords<cost::kDestructor>(Min(end, budget.destructors()));
    sweeper.set_elements_left(end - count);
  }
  budget.SpendDestructors(count, cost::kDestructor);

  const std::size_t old = space.old();
  type.destroy(object.payload(), end - count, end);
  if (!temporaries_.empty()) {
    const std::size_t freed = temporaries_.Release();
    const std::size_t left = std::exchange(taken_, 0) - freed;
    if (left != 0) room_ = reserve.is_held() ? room_ - Min(room_, left) : 0;
  }
  sweeper.NoteDestroyed(collector.dying().size());
  collector.set_dying({});
  if (space.old() > old) kept_ += space.old() - old;
  if (count != end) return false;
  object.header() |= Object::kDestroyed;
  return true;
}

// Some of what the destructors drop is freed only by the next round, so this one ends when they
// have used up half of the free memory, or any with no reserve left.
bool Destroyer::Run(Budget& budget) {
  for (Granule start{}; (start = list_.Top()) != kNowhere;) {
    if (!budget.Allows(cost::kCallDestructors + cost::kDestructor + cost::kBorrowChunk / 2))
      return false;
    if (room_ == 0 && sweeper.elements_left() == 0) {
      budget.Spend(cost::kBorrowChunk / 2);
      list_.PopChunk();
      continue;
    }
    if (budget.destructors() == 0) return false;
    budget.Spend(cost::kCallDestructors);
    if (!arena.marks().Test(start) && !RunOne(start, budget)) return false;
    budget.Spend(list_.CostOfPop());
    list_.Pop();
  }
  return true;
}

// Leaves all that is unmarked to the next full collection, which will find the child dead too.
bool Destroyer::KeepAll(Budget& budget) {
  const AllMarked has_none{&arena.starts().UnitOf(Granule{0}), &arena.marks().UnitOf(Granule{0})};
  for (Blocks& blocks : to_do_) {
    while (SkipBlocks<cost::kSkipBlock>(blocks, budget, has_none)) {
      if (!budget.Allows(cost::kKeepObject)) return false;
      const std::size_t block = Number(blocks.begin);
      const Granule start =
          FirstGranule(blocks.begin) + FirstBit(has_none.map[block] & ~has_none.marks[block]);
      const Range whole{start, start + Object(start).granules()};
      budget.Spend(cost::kKeepObject);
      SpendOrOverrun(budget,
                     (MarkAndPutOff(whole) + whole.size() / kBlockGranules) * cost::kKeepSlot);
    }
    if (!blocks.empty()) return false;
  }
  return true;
}

bool Destroyer::Destroy(Budget& budget) {
  if (phase_ == Phase::kKeepingAll) return KeepAll(budget);
  if (phase_ == Phase::kOrdered) {
    if (sweeper.is_putting_off()) barrier.NoteChange();
    if (is_first_round_) {
      first_room_ = space.free();
      kept_ = 0;
    }
    room_ = sweeper.is_putting_off() ? 0 : space.free() / 2 + 1;
    phase_ = Phase::kUnmarking;
  }
  if (phase_ == Phase::kUnmarking && !Unmark(budget)) return false;
  phase_ = Phase::kRunning;

  // The program's own locals must not be in the window, or a store to one would go unheard.
  if (!budget.Allows(cost::kBeginDestructors)) return false;
  budget.Spend(cost::kBeginDestructors / 3);
  barrier.FileAll();
  barrier.SetObserver(&kWhileDestroying);
  const bool has_finished = Run(budget);
  barrier.FileAll();
  barrier.SetObserver(nullptr);
  if (!has_finished || !heard.child_is_left_behind) return has_finished;
  phase_ = Phase::kKeepingAll;
  sweeper.set_putting_off(true);
  to_do_[0] = arena.blocks();
  to_do_[1] = {};
  return KeepAll(budget);
}

// The object starts unmarked, so that it is freed with the dead ones unless a destructor stores it.
Granule Destroyer::Take(const TypeInfo& type, std::size_t size) {
  RequireHeap();
  if (size > arena.granules()) return kNowhere;
  any_allocates_ = true;
  Granule at{};
  while ((at = collector.mode().take(size, Moves::kNever, Collecting::kForbidden)) == kNowhere) {
    if (reserve.is_held()) {
      reserve.Release();
    } else if (space.borrowed() != 0) {
      list_.KeepOnlyTop();  // The next round finds the others again.
    } else {
      return at;
    }
  }
  if (arena.marks().Test(at)) space.MakeYoung(at, at + size, size);
  temporaries_.Add({at, at + size}, type);
  taken_ += size;
  return at;
}

bool End(Budget& budget) {
  if (!reserve.is_held() || Reserve::IsWanted()) return true;
  if (!budget.Allows(cost::kBorrowChunk / 2)) return false;
  budget.Spend(cost::kBorrowChunk / 2);
  reserve.Release();
  return true;
}

}  // namespace

// Only assembly may refer to it, which the link-time optimiser does not read.
[[gnu::used]] const Ordering kOrdering = {
    [](const Range& first, const Range& second, bool is_first_round) {
      destroyer.Begin(first, second, is_first_round);
    },
    [](Budget& budget) { return destroyer.Order(budget); },
    [](Budget& budget) { return destroyer.Destroy(budget); },
    End,
    [] {
      if (Reserve::IsWanted()) reserve.Hold();
    },
};

}  // namespace tenure::internal
