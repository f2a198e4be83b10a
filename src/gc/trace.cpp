// Follows slots depth first, without recursion. The slots still to follow wait in the spare part of
// the root area. When that is full, their block goes on a list and is searched again later, so the
// time stays linear and the memory constant.

#include "phases.hpp"
#include "roots.hpp"
#include "space.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {
namespace {

class Tracer {
 public:
  Tracer(Range condemned, Survivors survivors)
      : condemned_(condemned), moving_(survivors == Survivors::kMoveToOld) {}

  bool Run() {
    const bool was_moving = moving_;
    Live().Clear(condemned_.begin, condemned_.end);
    TakeOverDirtyList();
    while (first_pending_ != kEndOfList) FollowPendingBlock();

    for (const Anchor* pin = heap_state.users.pins; pin != nullptr; pin = pin->next()) {
      Word target = pin->target();
      Follow(&target);
    }
    ForEachRoot([this](AnyWord* slot) { FollowIfCondemned(slot); });
    while (first_pending_ != kEndOfList) FollowPendingBlock();

    FinishRun();
    return moving_ == was_moving;
  }

 private:
  void TakeOverDirtyList() {
    first_pending_ = heap_state.first_dirty;
    heap_state.first_dirty = kEndOfList;
    for (BlockLink link = first_pending_; link != kEndOfList;) {
      auto& next = heap_state.notes[link - 1].next;
      link = next.dirty;
      next = {0, link};
    }
  }

  void FollowPendingBlock() {
    const std::size_t block = first_pending_ - 1U;
    BlockLink& next = heap_state.notes[block].next.pending;
    first_pending_ = next;
    next = 0;

    const Granule first = block * kBlockGranules;
    const bool is_condemned = first >= condemned_.begin && first + kBlockGranules <= condemned_.end;
    if (is_condemned && Live().unit(block) == 0) return;
    Slots().ForEach(2 * first, 2 * first + kBlockWords, [this](std::size_t index) {
      if (!condemned_.Contains(index / 2) || Live().Test(index / 2))
        FollowIfCondemned(WordAt(index));
    });
  }

  TENURE_INTERNAL_FAST bool RefersToCondemned(const AnyWord* slot) const {
    const Granule target = GranuleOf(*slot);
    if (condemned_.Contains(target)) return true;
    if (condemned_.Contains(target - ArenaEnd())) Remember(slot);  // It is weak.
    return false;
  }

  TENURE_INTERNAL_FAST static void Remember(const AnyWord* slot) {
    const std::size_t index = WordIndex(slot);
    if (index < heap_state.words) MarkDirty(index);
  }

  TENURE_INTERNAL_FAST void FollowIfCondemned(AnyWord* slot) {
    if (RefersToCondemned(slot)) Follow(slot);
  }

  // Follows this slot, and all that it leads to.
  void Follow(AnyWord* slot) {
    Word* const bottom = RecentBottom();
    for (Word* top = bottom; slot != nullptr; slot = reinterpret_cast<AnyWord*>(*top--)) {
      top = Visit(slot, top);
    }
  }

  TENURE_INTERNAL_FAST Word* Visit(AnyWord* slot, Word* top) {
    const Granule target = GranuleOf(*slot);
    if (!condemned_.Contains(target)) return top;  // A pending block led here first.
    const Granule start = Starts().PreviousSet(target);
    const Object object(start);
    if (object.is_forwarded()) {
      *slot += object.distance_moved();
      return top;
    }
    if (Live().Test(start)) {
      if (condemned_.begin != 0) Remember(slot);
      return top;
    }

    const std::size_t size = object.granules();
    Granule place = start;
    if (moving_ && !object.MustStay() && HasRoomFor(size)) {
      place = run_.begin;
      run_.begin += size;
      CopyGranules(start, place, size);
      Starts().Set(place);
      const Word distance = (place - start) * kGranuleBytes;
      object.header() = distance + Object::kForwarded;
      *slot += distance;
    } else {
      Live().Set(start, start + size);
      object.header() &= ~Object::kHeld;
      kept_ += size;
      if (condemned_.begin != 0) Remember(slot);
    }

    Slots().ForEach(2 * start, 2 * (start + size), [&](std::size_t index) {
      Slots().Clear(index);
      index += 2 * (place - start);
      Slots().Set(index);
      if (!RefersToCondemned(WordAt(index))) return;
      if (static_cast<void*>(top + 1) != heap_state.pages) {
        *++top = reinterpret_cast<Word>(WordAt(index));
      } else {
        Postpone(index / kBlockWords);
      }
    });
    return top;
  }

  void Postpone(std::size_t block) {
    BlockLink& next = heap_state.notes[block].next.pending;
    if (next != 0) return;
    next = first_pending_;
    first_pending_ = static_cast<BlockLink>(block + 1);
  }

  TENURE_INTERNAL_FAST bool HasRoomFor(std::size_t size) {
    return TENURE_INTERNAL_LIKELY(size <= run_.size()) || StartRun(size);
  }

  bool StartRun(std::size_t size) {
    FinishRun();
    run_ = FindRun({heap_state.old_cursor, heap_state.nursery}, size);
    run_start_ = run_.begin;
    moving_ = run_.size() != 0;
    return moving_;
  }

  void FinishRun() {
    if (run_start_ != run_.begin) OccupyOld({run_start_, run_.begin});
    heap_state.used += kept_;
    kept_ = 0;
  }

  const Range condemned_;
  bool moving_;
  BlockLink first_pending_ = kEndOfList;
  Range run_{0, 0};  // What is left of the free run that is being filled.
  Granule run_start_ = 0;
  std::size_t kept_ = 0;
};

}  // namespace

bool Trace(Range condemned, Survivors survivors) { return Tracer(condemned, survivors).Run(); }

}  // namespace tenure::internal
