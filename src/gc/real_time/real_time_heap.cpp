// The real-time heap: which work each step does, and what happens when steps are not enough.

#include "../../port/speed.hpp"
#include "../api/heap.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/root_supply.hpp"
#include "../roots/stacks.hpp"
#include "../trace/copier.hpp"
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

// The hole that the run lies in. It is on no list until what is left of it is taken back.
Range lent{};

void TakeBackRun() {
  if (lent.empty()) return;
  pacer.Charge(Space::cursor() - lent.begin);
  holes.Add(Space::cursor(), lent.end);
  lent = {};
}

// Only a cycle that allocation asks for may leave anything young.
void BeginCycle(Scope scope, bool is_paced) {
  pacer.NoteCycleBegan(scope);
  young_buffers.Allow(is_paced);
  cycle.Begin(scope);
}

void AdvanceCycle(Budget budget) {
  if (!cycle.Advance(budget)) return pacer.NoteCycleStep();
  pacer.NoteCycleEnded(cycle.scope(), true);
}

[[gnu::noinline]] void PayForStep(std::size_t size) {
  if (cycle.is_idle()) {
    const Pacer::Work work = pacer.Choose();
    if (work == Pacer::Work::kNone) return;
    BeginCycle(Scope{work == Pacer::Work::kFullCycle}, true);
  }
  collector.BeginWork();
  AdvanceCycle({pace::BudgetBeside(pacer.budget(), size), pacer.Destructors()});
  collector.EndWork();
}

// Begins a full cycle if anything has changed.
bool Step() {
  if (cycle.is_idle() && !barrier.HasChanged()) return false;
  space.CloseRun();
  TakeBackRun();
  if (cycle.is_idle()) BeginCycle(Scope::kFull, false);
  collector.BeginWork();
  AdvanceCycle({pacer.budget(), pace::IdleDestructors(pacer.budget())});
  collector.EndWork();
  return true;
}

// Between `BeginWork` and `EndWork`.
void FinishCycle() {
  if (cycle.is_idle()) return;
  for (Budget budget = Budget::Ample(); !cycle.Advance(budget);) budget = Budget::Ample();
  pacer.NoteCycleEnded(cycle.scope(), false);
}

void Renew() {
  lent = {};
  holes.Rebuild();
  pacer.NoteCycleEnded(Scope::kFull, false);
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

// No hole was found within the bound. It tries every hole, then the end of a full cycle under way,
// and then a whole collection.
[[gnu::noinline]] Range Overrun(std::size_t size, Collecting collecting) {
  constexpr std::size_t kEvery = ~std::size_t{0};
  Range hole = holes.Take(size, size, kEvery);
  if (collecting == Collecting::kForbidden) return hole;
  collector.CountOverrun();
  if (hole.empty() && !cycle.is_idle() && cycle.scope() == Scope::kFull) {
    collector.BeginWork();
    FinishCycle();
    collector.EndWork();
    hole = holes.Take(size, size, kEvery);
  }
  if (!hole.empty()) return hole;
  Collect(Scope::kFull);
  return holes.Take(size, size, kEvery);
}

// Where the sweep has yet to come, an unmarked object would be taken for dead.
TENURE_INLINE bool MustStartOld(Granule end) { return sweeper.condemned().Contains(end - 1); }

void OpenRun(const Range& hole, std::size_t size) {
  const Granule at = hole.begin;
  const bool is_old = MustStartOld(at + size);
  Granule limit = at + Min(Max(size, Min(pacer.credit(), pace::kLongestRun)), hole.size());
  if (!is_old && MustStartOld(limit)) limit = sweeper.condemned().begin;
  lent = hole;
  space.OpenRun(at, size, limit);
  if (is_old) space.MakeRunOld();
  if (size < YoungBuffers::kSmallest) return;
  space.Record();
  if (is_old && size <= YoungBuffers::kLargest) young_buffers.OfferNew(at, size);
}

Granule Take(std::size_t size, Moves moves, Collecting collecting) {
  TakeBackRun();
  pacer.NoteRequest(size);
  if (pacer.credit() < size && collecting == Collecting::kAllowed) PayForStep(size);
  Range hole =
      holes.Take(size, moves == Moves::kMaybe ? pacer.preferred_hole() : size, pace::kHoleTries);
  if (hole.empty()) hole = Overrun(size, collecting);
  if (hole.empty()) return kNowhere;
  if (moves == Moves::kMaybe) {
    OpenRun(hole, size);
    return hole.begin;
  }

  // No run is opened, because the root table may be growing in the middle of a step.
  const Granule end = hole.begin + size;
  space.Occupy(hole.begin, end);
  if (MustStartOld(end)) space.MakeOld(hole.begin, end);
  holes.Add(end, hole.end);
  pacer.Charge(size);
  space.CloseRun();
  return hole.begin;
}

void GiveBack(Granule begin, Granule end) { holes.Free(begin, end); }

void FindRoots() {
  RootSupply::CollectNow();
  collector.CountOverrun();
}

void End() {
  Budget budget = Budget::Ample();
  Blocks blocks = arena.blocks();
  Sweeper::NullSlots(blocks, budget);
  blocks = arena.blocks();
  sweeper.Destroy(blocks, budget);
  Reset(cycle);
  Reset(worklist);
  Reset(young_buffers);
}

constexpr Mode kRealTimeHeap = {Take, GiveBack, Collect, FindRoots, Renew, End, Step};

}  // namespace

void CreateRealTimeHeap(void* region, std::size_t bytes, std::size_t pause,
                        const HeapOptions& options) noexcept {
  constexpr std::size_t kLongestPause = std::size_t{1} << 28;
  const Cost cost = Min(pause, kLongestPause) * 4 / port::kInstructionsPerFour;
  if (cost < pace::kShortestPause) Fail(Fault::kBadHeapOptions, region);

  OpenHeap(StorageOf(region, bytes), options.nursery_bytes, options.root_bytes, kRealTimeHeap);
  holes.Rebuild();
  pacer.Open(cost - pace::kOverhead, options.nursery_bytes / kGranuleBytes);
  Renew();
}

// For verify.cpp.
bool RealTimeHeapIsSound() {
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

}  // namespace tenure::internal
