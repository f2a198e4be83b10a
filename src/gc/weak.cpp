// Weak slots. Tracing leaves those in live objects on the dirty list.

#include "roots.hpp"
#include "tenure/gc/weak_pointer.hpp"

namespace tenure::internal {
namespace {

// Follows a weak slot's object if it was copied. Gives false if the object is dead.
bool Update(AnyWord* slot) {
  const Granule target = GranuleOf(*slot - WeakBias());
  if (!heap_state.condemned.Contains(target) || Live().Test(target)) return true;
  const Object object = Object::Around(target);
  if (!object.is_forwarded()) return false;
  *slot += object.distance_moved();
  return true;
}

void Clear(AnyWord* slot) {
  const Word released = heap_state.released;  // Nothing more can die of this.
  ForgetSlot(reinterpret_cast<Word>(slot));
  heap_state.released = released;
  *slot = 0;
}

void UpdateWeakSlots() {
  const auto update = [](AnyWord* slot) {
    if (!Update(slot)) Clear(slot);
  };
  // Removing a page shifts only those below it, which have been visited.
  ForEachRoot(update);
  for (BlockLink link = heap_state.first_dirty; link != kEndOfList;) {
    const std::size_t block = link - 1U;
    Slots().ForEach(block * kBlockWords, (block + 1) * kBlockWords,
                    [update](std::size_t index) { update(WordAt(index)); });
    link = heap_state.notes[block].next.dirty;
  }
}

}  // namespace

Word ToWeak(Word address) noexcept {
  if (address == 0) return 0;
  heap_state.update_weak = UpdateWeakSlots;
  return address + WeakBias();
}

Word FromWeak(Word value) noexcept { return value != 0 ? value - WeakBias() : 0; }

}  // namespace tenure::internal
