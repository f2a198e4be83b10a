// Stress mode, which stands in front of the heap's own `Mode`. Compaction alone leaves most objects
// where they are, so every other collection also lifts them into the free space above, and the next
// slides them back.

#include "../memory/mode.hpp"
#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/ram.hpp"
#include "../roots/root_supply.hpp"
#include "../roots/stacks.hpp"
#include "../trace/copier.hpp"
#include "tenure/gc/control.hpp"
#include "tenure/internal/real_time_checks.hpp"

namespace tenure::internal {

namespace {

constexpr Word kPoison = ~Word{0} / 0xFF * 0xDB;

const Mode* plain = nullptr;
Mode stressed{};
std::size_t serial = 0;
std::size_t period = 0, countdown = 0;  // In allocations.
Word first_stack_base = 0;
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

// Copies the lowest objects into the largest gap, as many as it has room for.
void Lift() {
  const Range gap = arena.LargestGap();
  std::size_t lifted = 0;
  Granule end = arena.end();
  arena.starts().ForEach(Granule{0}, arena.end(), [&](Granule start) {
    const Object object(start);
    if (!object.MustStay()) lifted += object.granules();
    if (lifted > gap.size()) end = Min(end, start);
  });
  copier.Copy({Granule{0}, end}, gap.begin);
}

// A raw pointer beside such a root would be missed. The stack that turned stress on may be idle
// while a task runs, and then only its base is known.
void CheckRoot(Word address) {
  constexpr std::size_t kIdleStackBytes = 16 * 1024 * kWordBytes;
  if (StackBase() != first_stack_base && first_stack_base - address < kIdleStackBytes) return;
  AddressQuery query{address};
  const auto* const here = static_cast<const Word*>(__builtin_frame_address(0));
  ForEachStack(here, AddressQuery::LookIn, AddressOf(&query));
  if (query.is_found || IsSearched(address) || IsLeftOut(address)) return;
  Fail(Fault::kUnsearchedRam, reinterpret_cast<const void*>(address));
}

void CheckRoots() {
  for (RootPage* page = roots.top(); page != nullptr; page = Roots::Below(page)) {
    if (page->slots != 0) CheckRoot(AddressOf(page->words() + FirstBit(page->slots)));
  }
}

void StopRehearsal() {
  if (std::exchange(is_rehearsing, false)) OfferedChecks().cancel_rehearsal(newest);
}

// Nothing was vacated in what was the largest gap, so that need not be poisoned again.
void CollectAndMove() {
  const Range gap = arena.LargestGap();
  plain->collect(Scope::kFull);
  if (++serial % 2 != 0) Lift();
  Poison(Granule{0}, gap.begin);
  Poison(gap.end, arena.end());
  plain->renew();
}

Granule Take(std::size_t size, Moves moves, Collecting collecting) {
  const bool may_collect = collecting == Collecting::kAllowed;
  if (may_collect && std::exchange(is_rehearsing, false)) OfferedChecks().finish_rehearsal();
  if (may_collect && --countdown != 0) {
    const Granule at = plain->take(size, moves, collecting);
    Space::EndRun();
    return at;
  }
  if (may_collect) {
    countdown = period;
    CollectAndMove();
    is_rehearsing = collector.is_real_time();
    if (is_rehearsing) OfferedChecks().begin_rehearsal(serial);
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

Mode Stressed(Mode mode) {
  mode.take = Take;
  mode.collect = Collect;
  mode.end = End;
  if (mode.step != nullptr) mode.step = Step;
  return mode;
}

}  // namespace
}  // namespace tenure::internal

void tenure::GC::SetStress(bool on, std::size_t every) noexcept {
  using namespace internal;
  if (on && !arena.exists()) Fail(Fault::kNoHeap);
  if (on && every == 0) Fail(Fault::kBadHeapOptions);
  period = countdown = every;
  if (!arena.exists() || on == (&collector.mode() == &stressed)) return;
  space.CloseRun();
  if (on) {
    plain = &collector.mode();
    serial = 0;
    first_stack_base = StackBase();
    if (first_stack_base != 0) CheckRoots();
    stressed = Stressed(*plain);
  } else {
    StopRehearsal();
  }
  collector.set_mode(on ? stressed : *plain);
  root_supply.set_check(on ? CheckRoot : nullptr);
}
