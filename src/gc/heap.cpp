// The start and the end of a Heap.

#include "tenure/gc/heap.hpp"

#include "phases.hpp"
#include "policy.hpp"
#include "roots.hpp"
#include "space.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

constexpr std::size_t kRecentBytes = (1 + kRecentSlots) * kWordBytes;
constexpr std::size_t kMapBytesPerBlock = 4 * sizeof(Bits) + sizeof(BlockNote);
constexpr std::size_t kBlockBytes = kBlockGranules * kGranuleBytes;

// 64 KiB has pages for a recursion 100 deep, with a page to each frame, and 1,000 more in an array.
constexpr std::size_t DefaultRootPages(std::size_t bytes) { return 10 + bytes / 512; }

template <typename T>
T* Carve(Word& address, std::size_t count) {
  auto* const first = reinterpret_cast<T*>(address);
  address += count * sizeof(T);
  return first;
}

}  // namespace

void CreateHeap(void* storage, std::size_t bytes, std::size_t nursery_bytes,
                std::size_t root_bytes) noexcept {
  HeapState& heap = heap_state;
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt, storage);
  if (heap.words != 0) Fail(Fault::kSecondHeap, storage);
  FindMainStack();

  const std::size_t pages =
      root_bytes != 0 ? (root_bytes - 1) / sizeof(RootPage) + 1 : DefaultRootPages(bytes);
  if (root_bytes > bytes - 2 * kBlockBytes) Fail(Fault::kBadHeapOptions, storage);
  const std::size_t room = bytes - kRecentBytes - pages * sizeof(RootPage);
  std::size_t blocks = 0;  // Counted, because dividing links 270 bytes of helper on Cortex-M0.
  while (blocks * (kBlockBytes + kMapBytesPerBlock) < room) ++blocks;

  auto address = reinterpret_cast<Word>(storage);
  const Word end = address + bytes;
  heap.recent_top = Carve<SlotAddress>(address, 1 + kRecentSlots);
  heap.recent_end = heap.recent_top + kRecentSlots;
  heap.pages = heap.pages_end = Carve<RootPage>(address, pages) + pages;
  heap.notes = Carve<BlockNote>(address, blocks);
  heap.starts = Carve<Bits>(address, 4 * blocks + 2);  // Bitmap reads past the end.
  heap.live = heap.starts + blocks;
  heap.slots = heap.live + blocks;
  heap.first_payload = ((address + kWordBytes - 1) | (kGranuleBytes - 1)) + 1;
  heap.base = heap.first_payload - kWordBytes;
  heap.words = (end - heap.base) / kGranuleBytes * 2;
  if (nursery_bytes > ArenaEnd() * kGranuleBytes) Fail(Fault::kBadHeapOptions, storage);

  *heap.recent_top = kNoSlot;
  heap.last_page = NoPage();
  Starts().Clear(0, (4 * blocks + 1) * kBitsPerUnit);  // And the two maps after it.
  heap.largest_young = kSmallGranules;
  heap.policy.nursery_is_fixed = nursery_bytes != 0;
  heap.policy.nursery_target =
      nursery_bytes != 0 ? GranulesFor(nursery_bytes - kWordBytes) : FirstNursery();
  heap.nursery = ArenaEnd();
  PlaceNursery(NurseryShare());
  RebuildDirtyList(0);
}

void DestroyHeap() noexcept {
  HeapState& heap = heap_state;
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  if (heap.collecting) Fail(Fault::kHeapInDestructor);
  CloseRun();
  FileRecentSlots();
  ForEachRoot([](AnyWord* slot) { *slot = 0; });
  heap.pages = heap.pages_end;
  heap.last_page = NoPage();

  heap.collecting = true;
  Live().Clear(0, ArenaEnd());
  heap.condemned = WholeArena();
  Sweep(true);

  // Only now, because an object's destructor may release its own Pin.
  if (heap.users.pins != nullptr) Fail(Fault::kPinOutlivesHeap, heap.users.pins);
  const auto users = heap.users;
  heap = {};
  heap.users = users;
}

}  // namespace tenure::internal
