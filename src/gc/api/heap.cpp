// The start and the end of a heap, of any kind.

#include "tenure/gc/heap.hpp"

#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../memory/table_sizes.hpp"
#include "../roots/anchors.hpp"
#include "../roots/barrier.hpp"
#include "../roots/root_supply.hpp"
#include "../roots/stacks.hpp"
#include "../roots/uses.hpp"
#include "../trace/copier.hpp"
#include "../trace/sweeper.hpp"
#include "../trace/weak.hpp"
#include "../trace/worklist.hpp"
#include "heap.hpp"
#include "tenure/gc/run_with_heap.hpp"

namespace tenure::internal {

void CheckRegion(void* begin, std::size_t bytes) noexcept {
  const bool wraps = AddressOf(begin) + bytes < bytes;
  if (begin == nullptr || bytes < kSmallestHeap || bytes > kLargestHeap || wraps) {
    Fail(Fault::kBadHeapOptions, begin);
  }
}

void OpenHeap(Storage storage, std::size_t nursery_bytes, std::size_t root_bytes,
              const Mode& mode) {
  const auto* const culprit = reinterpret_cast<void*>(storage.begin);
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt, culprit);
  if (arena.exists()) Fail(Fault::kSecondHeap, culprit);
  FindMainStack();

  worklist.Open(storage, table_sizes::WorklistBatches(storage.end - storage.begin));
  root_supply.Open(storage, root_bytes);
  arena.Open(storage);
  if (nursery_bytes > arena.bytes()) Fail(Fault::kBadHeapOptions, culprit);

  auto* const links = reinterpret_cast<BlockLink*>(arena.links());
  dirty_blocks.Open(links);
  worklist.OpenPending(links + arena.blocks().size());
  space.Open();
  collector.set_mode(mode);
}

[[gnu::noinline]] static void MakeRoomForDestructors() {
  barrier.FileAll();
  if (sweeper.room() != Sweeper::Room::kLacking) return;
  copier.Compact(Granule{0});
  collector.mode().renew();
  sweeper.set_room(Sweeper::Room::kMade);
}

[[gnu::noinline]] static void ClearRootsBelow(Word end) {
  barrier.FileAll();
  roots.Clear(0, end);
  while (root_supply.Shrink()) {
  }
}

void CollectAllGarbage(void (*mark_and_sweep)()) {
  do {
    ClearRootsBelow(0);  // That drops only the null ones.
    barrier.ForgetChanges();
    mark_and_sweep();
    MakeRoomForDestructors();
  } while (barrier.HasChanged());
}

void DestroyEverything(void (*sweep)()) {
  do {
    ClearRootsBelow(~Word{0});
    space.ForgetMarks(Granule{0}, arena.end());
    sweep();
    MakeRoomForDestructors();
  } while (space.used() != 0);
}

namespace {

void CloseHeap() {
  if (collector.is_working()) Fail(Fault::kHeapInDestructor);
  space.CloseRun();

  // The program may have called `exit` from a constructor.
  LinkWalk walk(fast_path.uses);
  while (const ScopedLink* const use = walk.Next()) AbandonUse(*static_cast<const Use*>(use));
  collector.set_stack(static_cast<const Word*>(__builtin_dwarf_cfa()));
  if (collector.before_end() != nullptr) collector.before_end()();
  collector.BeginWork();
  collector.mode().end();

  // Only now, because an object's destructor may release its own Pin.
  if (anchors.pins() != nullptr) Fail(Fault::kPinOutlivesHeap, anchors.pins());

  Reset(root_supply);
  Reset(barrier);
  Reset(window);
  Reset(arena);
  Reset(space);
  Reset(roots);
  Reset(sweeper);
  Reset(copier);
  Reset(collector);
  weak_pass = nullptr;
  space.MoveCursor(Granule{0});
}

}  // namespace

void DestroyHeap() noexcept {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  sharing != nullptr ? sharing->run_with_heap(CloseHeap) : CloseHeap();
}

// A kernel's adapter refers to this weakly. It is here so that the linker finds it, and the code
// for tasks through it, in the programs that have a heap and in no others.
void LeaveMainStack() noexcept { AbandonStack(); }

}  // namespace tenure::internal
