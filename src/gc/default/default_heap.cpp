// The default heap: the order of its two kinds of collection, and when each runs.

#include "../api/heap.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/root_supply.hpp"
#include "../trace/marker.hpp"
#include "../trace/sweeper.hpp"
#include "generations.hpp"
#include "tenure/gc/heap.hpp"

namespace tenure::internal {
namespace {

enum class Copying : bool { kIfItPays, kAlways };

void SweepYoung() {
  const bool has_destructors = std::exchange(fast_path.young_destructible, 0) != 0;
  marker.MarkAll();
  sweeper.Sweep(generations.filled(), generations.direct(), has_destructors);
  barrier.FileAll();
}

void SweepAll() {
  fast_path.young_destructible = 0;
  space.ForgetMarks(Granule{0}, arena.end());
  marker.MarkAll();
  sweeper.Sweep(arena.all(), {}, true);
}

// Either kind marks the survivors where they lie, which makes them old. Copying comes last, so that
// no destructor meets an object that has moved.
void Collect(Scope scope, Copying copying) {
  barrier.FileAll();
  collector.BeginWork();
  const policy::Census before{space.used(), space.old()};
  if (scope == Scope::kYoung) SweepYoung();
  if (sweeper.room() == Sweeper::Room::kLacking) scope = Scope::kFull;
  if (scope == Scope::kFull) CollectAllGarbage(SweepAll);
  generations.NoteCollection(scope, before);
  if (copying == Copying::kAlways || generations.CopyingPays()) generations.Evacuate();
  collector.Count(scope);
  collector.EndWork();
}

Granule Take(std::size_t size, Moves moves, Collecting collecting) {
  using Effort = Generations::Effort;
  const bool may_collect = collecting == Collecting::kAllowed;
  Granule at = generations.Take(size, moves, may_collect ? Effort::kUsual : Effort::kUtmost);
  if (at != kNowhere || !may_collect) return at;
  Collect(generations.next_scope(), Copying::kIfItPays);
  at = generations.Take(size, moves, Effort::kUtmost);
  if (at != kNowhere) return at;
  Collect(Scope::kFull, Copying::kAlways);
  return generations.Take(size, moves, Effort::kUtmost);
}

void GiveBack(Granule begin, Granule end) { generations.GiveBack(begin, end); }

void CollectAndCopy(Scope scope) { Collect(scope, Copying::kAlways); }

void Renew() { generations.Renew(); }

void End() {
  DestroyEverything([] { sweeper.Sweep(arena.all(), {}, true); });
  Reset(generations);
}

constexpr Mode kDefaultHeap = {Take,  GiveBack, CollectAndCopy, RootSupply::CollectNow,
                               Renew, End,      nullptr};

}  // namespace

void CreateHeap(void* storage, std::size_t bytes, std::size_t nursery_bytes,
                std::size_t root_bytes) noexcept {
  OpenHeap(StorageOf(storage, bytes), nursery_bytes, root_bytes, kDefaultHeap);
  generations.Open(nursery_bytes);
}

}  // namespace tenure::internal
