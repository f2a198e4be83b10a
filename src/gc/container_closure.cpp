// Finds the raw addresses that a closure captures, and holds their objects.

#include "tenure/gc/make.hpp"
#include "tenure/internal/addresses.hpp"
#include "tenure/internal/containers/captures.hpp"
#include "tenure/internal/containers/grip.hpp"

namespace tenure::internal {

/// It is traced like any object, so a cycle through a captured `this` is collected.
struct CapturedAddress {
  ~CapturedAddress() { SetHold(in_place, 0); }

  Slot next;
  Slot alive;
  Anchor in_place;
};

namespace {

const AnyWord* BeginOf(Captures captures) { return static_cast<const AnyWord*>(captures.begin); }

bool IsRawAddress(const AnyWord* word, Captures captures) {
  return MayLeadIntoHeap<1>(word) && !IsSlot(WordOf(word)) &&
         *word - WordOf(captures.begin) >= captures.words * kWordBytes && IsInObject(*word);
}

bool IsHeld(const Slot& holds, Word address) {
  const auto* hold = TargetOf<CapturedAddress>(holds);
  while (hold != nullptr && hold->alive.value() != address) {
    hold = TargetOf<CapturedAddress>(hold->next);
  }
  return hold != nullptr;
}

// Every object is put in use on the way down, before the first allocation on the way back.
[[gnu::no_sanitize_address]] bool HoldFrom(const AnyWord* word, Slot& holds, Captures captures) {
  for (const AnyWord* const end = BeginOf(captures) + captures.words; word != end; ++word) {
    if (!IsRawAddress(word, captures)) continue;
    const Word address = *word;
    const Use use(reinterpret_cast<const void*>(address));
    if (!HoldFrom(word + 1, holds, captures)) return false;
    if (IsHeld(holds, address)) return true;

    const Pointer<CapturedAddress> made = TryMake<CapturedAddress>();
    CapturedAddress* const hold = made.get();
    if (hold == nullptr) return false;
    hold->alive.Set(address);
    SetHold(hold->in_place, address);
    hold->next = holds;
    holds = Access::SlotOf(made);
    return true;
  }
  return true;
}

bool Contains(Captures captures, Word address) {
  for (std::size_t i = 0; i != captures.words; ++i) {
    if (BeginOf(captures)[i] == address) return true;
  }
  return false;
}

}  // namespace

bool HoldCaptured(Slot& holds, Captures captures) noexcept {
  return HoldFrom(BeginOf(captures), holds, captures);
}

void KeepCaptured(Slot& from, Slot& to, Captures captures) noexcept {
  while (auto* const hold = TargetOf<CapturedAddress>(from)) {
    from = hold->next;
    if (Contains(captures, hold->alive.value())) {
      hold->next = to;
      to.Set(WordOf(hold));
    } else {
      SetHold(hold->in_place, 0);
    }
  }
}

}  // namespace tenure::internal
