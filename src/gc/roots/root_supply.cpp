#include "root_supply.hpp"

#include <new>

#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../memory/table_sizes.hpp"
#include "barrier.hpp"
#include "stacks.hpp"
#include "tenure/internal/allocate.hpp"
#include "tenure/internal/use.hpp"

namespace tenure::internal {

void RootSupply::Open(Storage& storage, std::size_t root_bytes) {
  const std::size_t bytes = storage.end - storage.next;
  const std::size_t pages = table_sizes::RootPages(bytes, root_bytes);
  if (pages > bytes / (4 * kWordBytes)) {  // With its share of the buckets, a page takes less.
    Fail(Fault::kBadHeapOptions, reinterpret_cast<void*>(storage.begin));
  }
  roots.Open(storage, pages, table_sizes::RootBuckets(bytes, root_bytes));
  low_water_ = usual_low_water_ = table_sizes::SpareRootPages(pages);
  may_grow_ = root_bytes == 0;
}

void RootSupply::Grow() {
  space.CloseRun();
  wants_collection_ = true;
  for (std::size_t pages = table_sizes::kSegmentPages; may_grow_ && pages != 0; pages /= 2) {
    const std::size_t size = GranulesFor(sizeof(Segment) + (1 + pages) * sizeof(RootPage));
    const Granule at = collector.dying().empty()
                           ? collector.mode().take(size, Moves::kNever, Collecting::kForbidden)
                           : collector.take_for_destructor()(kSegmentType, size);
    if (at == kNowhere) continue;
    newest_ = ::new (BeginObject(at, kSegmentType)) Segment{1 + pages, newest_, {}};
    roots.AddSegment(newest_->floor(), pages);
    SetPin(newest_->pin, AddressOf(newest_));
    wants_collection_ = table_sizes::IsShortOfRoomForRoots(space.free());
    low_water_ = usual_low_water_;
    barrier.NoteChange();  // A full collection must come round again, to mark it.
    return;
  }
}

RootPage* RootSupply::NewPageFor(Word address, Word value) {
  if (check_ != nullptr) check_(address);
  if (is_nearly_low()) barrier.FileAll();  // The window may have reserved pages that are empty.
  if (is_nearly_low() && (!wants_collection_ || spare() == 0)) Grow();
  if (spare() == 0) {
    const Use use(value - arena.base() < arena.bytes() ? value : value - arena.bytes());
    CollectAsLastResort();
    NoteCollection();
    barrier.FileAll();
    if (RootPage* const page = roots.Find(address)) return page;  // A destructor has made it.
  }
  if (spare() == 0) Fail(Fault::kRootsFull, reinterpret_cast<void*>(address));
  return roots.NewPage(address);
}

void RootSupply::CollectNow() {
  collector.mode().collect(Scope::kYoung);
  if (root_supply.is_low() || table_sizes::IsShortOfRoomForRoots(space.free())) {
    collector.mode().collect(Scope::kFull);
  }
  root_supply.NoteCollection();
}

void RootSupply::NoteCollection() {
  if (is_low()) Grow();
  if (is_low()) low_water_ /= 2;
  wants_collection_ = false;
}

bool RootSupply::Shrink() {
  Segment* const segment = newest_;
  roots.Tidy();
  if (segment == nullptr || spare() + 1 < segment->capacity + low_water_) return false;
  roots.RemoveSegment(segment->floor(), segment->capacity - 1);
  newest_ = segment->below;
  SetPin(segment->pin, 0);
  return true;
}

}  // namespace tenure::internal
