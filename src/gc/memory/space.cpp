#include "space.hpp"

#include "../../port/order.hpp"

namespace tenure::internal {

FastPath fast_path;

void Space::Open() {
  fast_path.base = arena.base();
  fast_path.starts = &arena.starts().UnitOf(Granule{0});
  CloseRun();
}

// The serial number shows whether the run changed between the two other reads.
[[gnu::no_sanitize_thread]] std::size_t Space::ReadFree() const {
  const volatile std::size_t* const latest = &reading_;
  for (;;) {
    const std::size_t reading = *latest;
    if (reading % 2 == 0) return reading / 2;
    port::OrderMemory();
    const Granule exhausted_at = *static_cast<const volatile Granule*>(&exhausted_at_);
    const Granule cursor = *static_cast<const volatile Granule*>(&fast_path.cursor);
    port::OrderMemory();
    if (*latest == reading) return exhausted_at - cursor;
  }
}

void Space::OpenRun(Granule begin, std::size_t size, Granule limit) {
  TENURE_ASSERT(recorded_ == fast_path.cursor);
  TENURE_ASSERT(arena.occupied().NextSet(begin, limit) == limit);
  port::OrderMemory();
  recorded_ = begin;
  fast_path.cursor = begin + size;
  fast_path.limit = limit;
  exhausted_at_ = begin + (free() + borrowed_);
  serial_ += 2;
  port::OrderMemory();
  Publish(serial_ + 1);
}

void Space::Record() {
  const Granule begin = recorded_;
  const Granule end = fast_path.cursor;
  if (begin != end) {
    recorded_ = end;
    Occupy(begin, end);
    if (run_is_old_) MakeOld(begin, end);
  }
  if (used_ > peak_ + borrowed_) peak_ = used_ - borrowed_;
}

void Space::CloseRun() {
  Record();
  fast_path.limit = fast_path.cursor;
  run_is_old_ = false;
  Publish(2 * (free() + borrowed_));
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

void Space::Occupy(Granule begin, Granule end) {
  TENURE_ASSERT(arena.occupied().NextSet(begin, end) == end);
  used_ += end - begin;
  arena.occupied().Set(begin, end);
}

void Space::Vacate(Granule begin, Granule end) {
  TENURE_ASSERT(arena.occupied().NextClear(begin, end) == end);
  if (arena.marks().Test(begin)) MakeYoung(begin, end, end - begin);
  used_ -= end - begin;
  arena.occupied().Clear(begin, end);
}

void Space::MakeOld(Granule begin, Granule end) {
  TENURE_ASSERT(arena.marks().NextSet(begin, end) == end);
  old_ += end - begin;
  arena.marks().Set(begin, end);
}

void Space::FreeUnmarked(Blocks blocks) {
  used_ = old_;
  if (blocks.empty()) return;
  const Granule first = FirstGranule(blocks.begin);
  const Bits* marks = &arena.marks().UnitOf(first);
  Bits* occupied = &arena.occupied().UnitOf(first);
  Bits* starts = &arena.starts().UnitOf(first);
  const Bits* const end = marks + blocks.size();
  do {
    *starts++ &= *occupied++ = *marks++;
  } while (marks != end);
}

[[gnu::no_sanitize_thread]] bool Space::IsSound(bool old_is_counted) const {
  // A task that waits for the heap may store a limit of zero at any moment, which ends the run.
  const Granule limit = *static_cast<const volatile Granule*>(&fast_path.limit);
  const Range run{fast_path.cursor, limit != Granule{0} ? limit : fast_path.cursor};
  if (run.begin > run.end || run.end > arena.end()) return false;
  if (arena.occupied().NextSet(run.begin, run.end) != run.end) return false;
  for (Granule at{}; at < arena.end(); at += kBlockGranules) {
    if ((arena.marks().UnitOf(at) & ~arena.occupied().UnitOf(at)) != 0) return false;
  }
  if (old_is_counted && arena.marks().Count(Granule{0}, arena.end()) != old_) return false;
  return arena.occupied().Count(Granule{0}, arena.end()) == used_ &&
         ReadFree() == free() + borrowed_;
}

}  // namespace tenure::internal
