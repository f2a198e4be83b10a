// The default heap: the order of its two kinds of collection, and when each runs.

#include "../api/heap.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/root_supply.hpp"
#include "../trace/compactor.hpp"
#include "../trace/holder.hpp"
#include "../trace/marker.hpp"
#include "../trace/sweeper.hpp"
#include "../trace/weak.hpp"
#include "evacuator.hpp"
#include "generations.hpp"
#include "tenure/gc/heap.hpp"

namespace tenure::internal {
namespace {

void BeginCollection() {
  barrier.FileAll();
  Barrier::CloseYoungWindow();
  collector.BeginWork();
}

void CollectYoung(bool may_age) {
  BeginCollection();
  const std::size_t old_before = space.old();
  const std::size_t allocated = space.used() - old_before;
  const bool has_destructors = std::exchange(fast_path.young_destructible, 0) != 0;

  Holder(generations.nursery(), fast_path.largest_young, Holder::Among::kYoung)
      .HoldAll(collector.stack());
  evacuator.Run(generations.PlanEvacuation(may_age));
  const std::size_t survived = space.old() - old_before;
  sweeper.Sweep(Sweeper::After::kCopying, generations.nursery(), generations.direct(),
                has_destructors);
  evacuator.UnmarkAged();

  generations.NoteYoung({allocated, survived}, evacuator);
  collector.Count(Scope::kYoung);
  collector.EndWork();
}

void CollectAll() {
  BeginCollection();
  const std::size_t old_before = space.old();
  do {
    while (root_supply.Shrink()) {
    }
    Barrier::ForgetChanges();
    space.ForgetMarks(Granule{0}, arena.end());
    marker.MarkAll();
    sweeper.Sweep(Sweeper::After::kMarking, arena.all(), {}, true);
    barrier.FileAll();
  } while (Barrier::has_changed());  // A destructor has dropped a reference.
  evacuator.ForgetAged();
  Compact(collector.stack());

  generations.NoteFull(old_before);
  collector.Count(Scope::kFull);
  collector.EndWork();
}

Granule Take(std::size_t size, Moves moves, Collecting collecting) {
  using Effort = Generations::Effort;
  const bool may_collect = collecting == Collecting::kAllowed;
  Granule at = generations.Take(size, moves, may_collect ? Effort::kUsual : Effort::kUtmost);
  if (at != kNowhere || !may_collect) return at;
  if (!generations.full_is_due()) {
    CollectYoung(true);
    at = generations.Take(size, moves, Effort::kUtmost);
    if (at != kNowhere) return at;
  }
  CollectAll();
  return generations.Take(size, moves, Effort::kUtmost);
}

void GiveBack(Granule begin, Granule end) { generations.GiveBack(begin, end); }

void Collect(Scope scope) { scope == Scope::kYoung ? CollectYoung(false) : CollectAll(); }

void Renew() { generations.Renew(); }

void End() {
  sweeper.Sweep(Sweeper::After::kMarking, arena.all(), {}, true);
  Reset(generations);
}

constexpr Mode kDefaultHeap = {Take, GiveBack, Collect, Renew, End, nullptr};

}  // namespace

void CreateHeap(void* storage, std::size_t bytes, std::size_t nursery_bytes,
                std::size_t root_bytes) noexcept {
  OpenHeap(StorageOf(storage, bytes), nursery_bytes, root_bytes, kDefaultHeap);
  generations.Open(nursery_bytes);
  evacuator.Open();
}

}  // namespace tenure::internal
