#include "anchors.hpp"

#include "barrier.hpp"

namespace tenure::internal {

[[gnu::noinline]] void Anchors::Set(Anchor& anchor, Word target, Anchor*& list) {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt, &anchor);
  if (walk_ == &anchor) walk_ = anchor.next();
  if (anchor.target() != 0) Barrier::NoteChange();
  anchor.Set(list, target);
  if (barrier.observer() != nullptr && target != 0) barrier.observer()->anchored(anchor);
}

[[gnu::noinline]] void Anchors::Forget(Anchor*& list, Word begin, Word end) {
  for (Anchor *anchor = list, *next = nullptr; anchor != nullptr; anchor = next) {
    next = anchor->next();
    if (AddressOf(anchor) - begin < end - begin) Set(*anchor, 0, list);
  }
}

void Anchors::Forget(Word begin, Word end) {
  Forget(pins_, begin, end);
  Forget(holds_, begin, end);
  Forget(fast_path.iterators, begin, end);
}

void SetPin(Anchor& pin, Word target) noexcept { anchors.Set(pin, target, anchors.pins_); }
void SetHold(Anchor& hold, Word target) noexcept { anchors.Set(hold, target, anchors.holds_); }

}  // namespace tenure::internal
