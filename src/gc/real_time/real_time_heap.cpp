// The real-time heap: which work each step does, and what happens when steps are not enough.

#include "../../port/speed.hpp"
#include "../api/heap.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/root_supply.hpp"
#include "../roots/stacks.hpp"
#include "../trace/copier.hpp"
#include "../trace/marker.hpp"
#include "../trace/sweeper.hpp"
#include "../trace/worklist.hpp"
#include "cycle.hpp"
#include "holes.hpp"
#include "pacer.hpp"
#include "step_marker.hpp"
#include "tenure/gc/heap.hpp"
#include "young_buffers.hpp"

namespace tenure::internal {
namespace {

// The shortest pause in which every part makes progress.
constexpr Cost kShortestPause = cost::kOutsideBudget + cost::kLargest;

// A run is recorded in the allocation after it, so it must not be long.
constexpr std::size_t kLongestRun = 32 * kBlockGranules;

// How many holes a request looks at, within the bound.
constexpr std::size_t kHoleTries = 16;

// The hole that the run lies in. It is on no list until what is left of it is taken back.
Range lent{};

// The root table is short of pages, and a full cycle has begun since it said so.
bool is_finding_roots = false;

// The last `GC::Step` found so, and no cycle has begun since.
bool is_worth_a_cycle = false;

void TakeBackRun() {
  if (lent.empty()) return;
  pacer.Charge(Space::cursor() - lent.begin);
  if (!sweeper.condemned().empty() && arena.marks().Test(lent.begin)) {
    young_buffers.OfferRun({lent.begin, Space::cursor()}, lent.size() >= YoungBuffers::kSmallest);
  }
  holes.Add(Space::cursor(), lent.end);
  lent = {};
}

// Only a cycle that allocation asks for may leave anything young.
void BeginCycle(Scope scope, bool is_paced) {
  pacer.NoteCycleBegan(scope);
  young_buffers.Allow(is_paced);
  is_worth_a_cycle = false;
  cycle.Begin(scope);
}

void TakeStep(Budget budget) {
  pacer.NoteSteps(1, cycle.phase() <= Cycle::Phase::kMarking);
  collector.BeginWork();
  if (cycle.Advance(budget)) pacer.NoteCycleEnded(cycle.scope());
  collector.EndWork();
}

[[gnu::noinline]] void PayForStep(std::size_t size) {
  const std::size_t room = holes.RoomFor(size);
  if (cycle.is_idle()) {
    const Pacer::Work work = pacer.Choose(size, room);
    if (work == Pacer::Work::kNone) return;
    BeginCycle(Scope{work == Pacer::Work::kFullCycle}, true);
  }
  Budget budget = pacer.Grant(size, room, cycle.scope());
  if (size >= YoungBuffers::kSmallest) {
    budget.Spend(cost::kLargeRequest + size / kBlockGranules * cost::kRecordBlock);
  }
  if (root_supply.wants_collection()) {
    budget.Spend(Min(cost::kShortOfRoots, pacer.budget() - cost::kLargest));
    pacer.CancelCredit();
  }
  TakeStep(budget);
}

// Only compaction can give them a block to allocate from, so this is an overrun.
TENURE_INLINE bool DestructorsLackRoom() { return sweeper.room() == Sweeper::Room::kLacking; }

bool Step() {
  if (DestructorsLackRoom()) {
    CollectAsLastResort();
    return true;
  }
  if (!lent.empty()) space.CloseRun();
  TakeBackRun();
  if (cycle.is_idle()) {
    // Asking and beginning may each read all of the window, so each is a step by itself.
    if (!is_worth_a_cycle) return is_worth_a_cycle = pacer.IsWorthAnIdleCycle();
    barrier.ForgetChanges();
    marker.NoteEnd();  // The uses that `GC::Step` has just seen are no longer a change.
    BeginCycle(Scope::kFull, false);
  } else {
    TakeStep(pacer.IdleBudget());
  }
  return true;
}

// Between `BeginWork` and `EndWork`. The pacer learns how many steps the work would have taken.
void FinishCycle() {
  while (!cycle.is_idle()) {
    Budget budget = Budget::Ample();
    const bool has_ended = cycle.Advance(budget);
    pacer.NoteSteps((Budget::Ample().left() - budget.left()) / pacer.budget() + 1, true);
    if (has_ended) pacer.NoteCycleEnded(cycle.scope());
  }
}

void Renew() {
  lent = {};
  is_finding_roots = false;
  holes.Rebuild();
  pacer.Plan();
}

void CollectAll() {
  CollectAllGarbage([] {
    BeginCycle(Scope::kFull, false);
    FinishCycle();
  });
  copier.Compact(Granule{0});
  Renew();
}

void Collect(Scope scope) {
  TakeBackRun();
  collector.BeginWork();
  FinishCycle();
  if (scope == Scope::kFull) {
    CollectAll();
  } else {
    BeginCycle(Scope::kYoung, false);
    FinishCycle();
  }
  collector.EndWork();
}

Range SearchEveryHole(std::size_t size) {
  std::size_t tries = ~std::size_t{0};
  return holes.Take(size, tries);
}

// No hole was found within the bound. It tries every hole, then the end of a full cycle under way,
// and then a whole collection.
[[gnu::noinline]] Range Overrun(std::size_t size, Collecting collecting) {
  collector.CountOverrun();
  Range hole = SearchEveryHole(size);
  if (collecting == Collecting::kForbidden) return hole;
  if (hole.empty() && !cycle.is_idle() && cycle.scope() == Scope::kFull) {
    collector.BeginWork();
    FinishCycle();
    collector.EndWork();
    hole = SearchEveryHole(size);
  }
  if (!hole.empty()) return hole;
  Collect(Scope::kFull);
  return SearchEveryHole(size);
}

// Where the sweep has yet to come, an unmarked object would be taken for dead.
TENURE_INLINE bool MustStartOld(Granule end) { return sweeper.condemned().Contains(end - 1); }

// `credit` is what may be allocated before the heap has to look again.
void OpenRun(const Range& hole, std::size_t size, std::size_t credit) {
  const Granule at = hole.begin;
  const bool is_old = MustStartOld(at + size);
  Granule limit = at + Min(Max(size, Min(credit, kLongestRun)), hole.size());
  if (!is_old && MustStartOld(limit)) limit = sweeper.condemned().begin;
  lent = hole;
  space.OpenRun(at, size, limit);
  if (is_old) space.MakeRunOld();
  if (size > kLongestRun) space.Record();  // This call has been charged for it.
}

Granule Take(std::size_t size, Moves moves, Collecting collecting) {
  TakeBackRun();
  const bool may_collect = collecting == Collecting::kAllowed;
  if (may_collect && pacer.IsDue(size, cycle.is_idle())) PayForStep(size);
  if (may_collect && DestructorsLackRoom()) {
    collector.CountOverrun();
    Collect(Scope::kFull);
  }
  if (pacer.HasAllocatedEnough() && !IsInDestructor()) barrier.NoteChange();
  std::size_t tries = kHoleTries;
  Range hole = holes.Take(size, tries);
  if (hole.empty() && (may_collect || tries == 0)) hole = Overrun(size, collecting);
  if (hole.empty()) return kNowhere;
  const bool is_large = size >= YoungBuffers::kSmallest && !pacer.is_starting_up();
  if (moves == Moves::kMaybe && !is_large) {
    OpenRun(hole, size, may_collect ? pacer.credit() : Max(pacer.credit(), kHalfBlock));
    return hole.begin;
  }

  // A large object goes at the far end of its hole, away from the small ones, unless it is made at
  // start-up and so is likely to stay. For one that never moves no run is opened, because the root
  // table may be growing in the middle of a step.
  const Granule begin = is_large ? hole.end - size : hole.begin;
  const Granule end = begin + size;
  space.Occupy(begin, end);
  if (MustStartOld(end)) {
    space.MakeOld(begin, end);
    if (moves == Moves::kMaybe) young_buffers.OfferRun({begin, end}, true);
  }
  holes.Add(hole.begin, begin);
  holes.Add(end, hole.end);
  pacer.Charge(size);
  space.CloseRun();
  return begin;
}

void GiveBack(Granule begin, Granule end) { holes.Free(begin, end); }

// Every allocation takes a step until a full cycle has begun and ended.
void FindRoots() {
  TakeBackRun();
  pacer.CancelCredit();
  if (!cycle.is_idle()) return;
  is_finding_roots = !is_finding_roots;
  is_finding_roots ? BeginCycle(Scope::kFull, false) : root_supply.NoteCollection();
}

void End() {
  TakeBackRun();
  FinishCycle();
  DestroyEverything([] {
    cycle.BeginSweep();
    FinishCycle();
  });
  is_worth_a_cycle = false;
  Reset(cycle);
  Reset(worklist);
  Reset(young_buffers);
}

constexpr Mode kRealTimeHeap = {Take, GiveBack, Collect, FindRoots, Renew, End, Step};

}  // namespace

void CreateRealTimeHeap(void* region, std::size_t bytes, std::size_t pause,
                        const HeapOptions& options) noexcept {
  constexpr std::size_t kLongestPause = std::size_t{1} << 28;
  const Cost limit = Min(pause, kLongestPause) * 4 / port::kInstructionsPerFour;
  if (limit < kShortestPause) Fail(Fault::kBadHeapOptions, region);

  OpenHeap(StorageOf(region, bytes), options.nursery_bytes, options.root_bytes, kRealTimeHeap);
  fast_path.largest_young = YoungBuffers::kSmallest - 1;
  pacer.Open(limit - cost::kOutsideBudget, options.nursery_bytes / kGranuleBytes);
  Renew();
}

namespace {

// For verify.cpp.
bool IsSound() {
  const Range unused = lent.empty() ? lent : Range{Space::cursor(), lent.end};
  return holes.IsSound(unused);
}

// For stress.cpp. The program runs either while marking is all but done, or between cycles, so that
// only the dirty blocks lead to its newest object. The choice is hashed, or a loop in the program
// could keep step with it.
void BeginRehearsal(std::size_t serial) {
  if ((static_cast<std::uint32_t>(serial) * kGoldenRatio) >> 31 == 0) return;
  Budget budget = Budget::Ample();
  BeginCycle(Scope::kYoung, false);
  StepMarker::Advance(budget);
  barrier.ReleaseWindow();
}

void FinishRehearsal() {
  TakeBackRun();
  collector.BeginWork();
  if (cycle.is_idle()) BeginCycle(Scope::kYoung, false);
  FinishCycle();
  collector.EndWork();
}

// The object that was allocated meanwhile is young again, as it would have been without stress.
void CancelRehearsal(Granule newest) {
  if (cycle.is_idle()) return;
  space.Record();
  cycle.Cancel();
  if (newest == kNowhere || !arena.marks().Test(newest)) return;
  const std::size_t size = Object(newest).granules();
  space.MakeYoung(newest, newest + size, size);
}

}  // namespace

const RealTimeChecks kRealTimeChecks = {IsSound, BeginRehearsal, FinishRehearsal, CancelRehearsal};

}  // namespace tenure::internal
