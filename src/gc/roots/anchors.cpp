#include "anchors.hpp"

#include "../memory/mode.hpp"
#include "barrier.hpp"
#include "new_handler.hpp"
#include "stacks.hpp"

namespace tenure::internal {

void SetPin(Anchor& pin, Word target) noexcept {
  if ((pin.target() | target) == 0) return;
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt, &pin);
  if (sharing != nullptr) RequireHeap();
  if (anchors.walk_ == &pin) anchors.walk_ = pin.next();
  if (pin.target() != 0) {
    barrier.NoteDrop(pin.target());
    if (!IsInDestructor()) ArmNewHandler();
  }
  pin.Set(anchors.pins_, target);
  if (barrier.observer() == nullptr || target == 0) return;
  barrier.observer()->anchored(pin);  // Barrier: a pin is reported.
}

void Anchors::Forget(Word begin, Word end) {
  for (Anchor *pin = pins_, *next = nullptr; pin != nullptr; pin = next) {
    next = pin->next();
    if (AddressOf(pin) - begin < end - begin) SetPin(*pin, 0);
  }
}

}  // namespace tenure::internal
