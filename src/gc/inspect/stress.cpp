// Stress mode, which stands in front of the heap's own `Mode`. Compaction alone leaves most objects
// where they are, so every other collection also lifts them into the free space above, and the next
// slides them back.

#include "../default/evacuator.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/stacks.hpp"
#include "../trace/holder.hpp"
#include "../trace/sweeper.hpp"
#include "real_time_hooks.hpp"
#include "tenure/gc/control.hpp"

namespace tenure::internal {

namespace {

constexpr Word kPoison = ~Word{0} / 0xFF * 0xDB;

const Mode* plain = nullptr;
Mode stressed{};
std::size_t serial = 0;
bool is_rehearsing = false;
Granule newest{};  // What was allocated as the rehearsal began.

void Poison(Granule begin, Granule end) {
  while ((begin = arena.occupied().NextClear(begin, end)) != end) {
    for (const Granule stop = arena.occupied().NextSet(begin, end); begin != stop; begin += 1) {
      AnyWord* const words = arena.At(FirstWord(begin));
      words[0] = words[1] = kPoison;
    }
  }
}

// Copies the objects that are packed at the low end, as far as there is room: to the start of
// `gap`, if they all fit there.
void Lift(const Range& gap) {
  Granule end{};
  arena.starts().ForEach(Granule{0}, arena.end(), [&end](Granule start) {
    const Object object(start);
    if (!object.MustStay() && (start == end || start < Granule{space.used()})) {
      end = start + object.granules();
    }
  });
  const Granule room = gap.begin > end && Number(end) <= gap.size() ? gap.begin : end;
  const Range from{Granule{0}, end};

  collector.BeginWork();
  space.ForgetMarks(Granule{0}, arena.end());
  Holder(from, arena.granules(), Holder::Among::kAll).HoldAll(collector.stack());
  evacuator.Run({from, {room, arena.end()}, kNowhere, 0});
  sweeper.Sweep(Sweeper::After::kCopying, arena.all(), {}, true);
  collector.EndWork();
}

void StopRehearsal() {
  if (std::exchange(is_rehearsing, false)) CancelRehearsal(newest);
}

// Nothing was vacated in what was the largest gap, so that need not be poisoned again.
void CollectAndMove() {
  const Range gap = arena.LargestGap();
  plain->collect(Scope::kFull);
  if (++serial % 2 != 0) Lift(gap);
  Poison(Granule{0}, gap.begin);
  Poison(gap.end, arena.end());
  plain->renew();
}

Granule Take(std::size_t size, Moves moves, Collecting collecting) {
  const bool may_collect = collecting == Collecting::kAllowed;
  if (may_collect) {
    if (std::exchange(is_rehearsing, false)) FinishRehearsal();
    CollectAndMove();
    is_rehearsing = collector.is_real_time();
    if (is_rehearsing) BeginRehearsal(serial);
    newest = kNowhere;
  } else if (moves == Moves::kMaybe) {
    StopRehearsal();  // What is made inside a NoCollectScope must stay young.
  }
  Granule at = plain->take(size, moves, Collecting::kForbidden);
  if (at == kNowhere && may_collect) {  // Lifting has split the free memory.
    StopRehearsal();
    plain->collect(Scope::kFull);
    at = plain->take(size, moves, Collecting::kForbidden);
  }
  if (may_collect && moves == Moves::kMaybe) newest = at;
  Space::EndRun();
  return at;
}

void Collect(Scope scope) {
  StopRehearsal();
  scope == Scope::kYoung ? plain->collect(scope) : CollectAndMove();
}

bool Step() {
  StopRehearsal();
  return plain->step();
}

void End() {
  is_rehearsing = false;
  plain->end();
}

Mode Stressed(const Mode& mode) {
  return {Take, mode.give_back, Collect, mode.renew, End, mode.step != nullptr ? Step : nullptr};
}

}  // namespace
}  // namespace tenure::internal

void tenure::GC::SetStress(bool on) noexcept {
  using namespace internal;
  if (on && !arena.exists()) Fail(Fault::kNoHeap);
  if (!arena.exists() || on == (&collector.mode() == &stressed)) return;
  space.CloseRun();
  if (on) {
    plain = &collector.mode();
    serial = 0;
    stressed = Stressed(*plain);
  } else {
    StopRehearsal();
  }
  collector.set_mode(on ? stressed : *plain);
  barrier.SetCheck(on ? RequireHeap : nullptr);
}
