#include "root_supply.hpp"

#include <new>

#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../memory/table_sizes.hpp"
#include "barrier.hpp"
#include "tenure/internal/allocate.hpp"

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
    const Granule at = collector.mode().take(size, Moves::kNever, Collecting::kForbidden);
    if (at == kNowhere) continue;
    newest_ = ::new (BeginObject(at, kSegmentType)) Segment{1 + pages, newest_, {}};
    roots.AddSegment(newest_->floor(), pages);
    SetPin(newest_->pin, AddressOf(newest_));
    wants_collection_ = table_sizes::IsShortOfRoomForRoots(space.free());
    low_water_ = usual_low_water_;
    Barrier::NoteChange();  // A full collection must come round again, to mark it.
    return;
  }
}

void RootSupply::GrowFor(Word address) {
  if (!wants_collection_ || roots.spare() == 0) Grow();
  if (!roots.Add(address)) Fail(Fault::kRootsFull, reinterpret_cast<void*>(address));
}

void RootSupply::NoteCollection() {
  if (is_low()) Grow();
  if (is_low()) low_water_ /= 2;
  wants_collection_ = false;
}

void RootSupply::Close() {
  for (; newest_ != nullptr; newest_ = newest_->below) SetPin(newest_->pin, 0);
  may_grow_ = wants_collection_ = false;
}

bool RootSupply::Shrink() {
  Segment* const segment = newest_;
  if (segment == nullptr || roots.spare() + 1 < segment->capacity + low_water_) return false;
  roots.RemoveSegment(segment->floor(), segment->capacity - 1);
  newest_ = segment->below;
  SetPin(segment->pin, 0);
  return true;
}

std::size_t RootSupply::CountSegments() const {
  std::size_t count = 0;
  for (const Segment* segment = newest_; segment != nullptr; segment = segment->below) ++count;
  return count;
}

}  // namespace tenure::internal
