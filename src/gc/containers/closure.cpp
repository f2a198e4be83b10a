// Finds the raw addresses that a closure captures, and holds their objects.

#include "allocate.hpp"
#include "tenure/gc/make.hpp"
#include "tenure/internal/addresses.hpp"
#include "tenure/internal/containers/captures.hpp"
#include "tenure/internal/containers/grip.hpp"

namespace tenure::internal {

/// Keeps a captured address's object alive; the capture itself holds it in place. It is traced like
/// any object, so a cycle through a captured `this` is collected.
struct CapturedAddress {
  Slot next;
  Slot alive;
};

template <>
inline constexpr bool kNeedsDestroying<CapturedAddress> = false;

namespace {

const AnyWord* BeginOf(Captures captures) { return static_cast<const AnyWord*>(captures.begin); }

bool IsRawAddress(const AnyWord* word, Captures captures) {
  return MayBeInHeap(*word) && !IsSlot(WordOf(word)) &&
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
bool HoldFrom(const AnyWord* word, Slot& holds, Captures captures) {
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

[[gnu::noinline]] void* AllocateWithHolds(const TypeInfo& type, Captures originals) {
  Slot holds;
  if (!HoldFrom(BeginOf(originals), holds, originals)) return nullptr;
  void* const closure = AllocateObject(type, IfFull::kGiveNull);
  if (closure != nullptr) (::new (&HoldsOf(closure)) Slot())->Set(holds.value());
  return closure;
}

}  // namespace

void* AllocateClosure(const TypeInfo& type, Captures originals) noexcept {
  const AnyWord* word = BeginOf(originals) + originals.words;
  do {
    if (MayBeInHeap(*--word)) return AllocateWithHolds(type, originals);
  } while (word != BeginOf(originals));
  void* const closure = AllocateFromRun(type, GranulesFor(type.size));
  if (closure == nullptr) return AllocateWithHolds(type, originals);
  ::new (&HoldsOf(closure)) Slot();
  return closure;
}

bool AddHolds(void* closure, Captures captures) noexcept {
  const Use use(closure);
  return HoldFrom(BeginOf(captures), HoldsOf(closure), captures);
}

void DropUnusedHolds(void* closure, Captures captures) noexcept {
  Slot* link = &HoldsOf(closure);
  while (auto* const hold = TargetOf<CapturedAddress>(*link)) {
    if (Contains(captures, hold->alive.value())) {
      link = &hold->next;
    } else {
      link->Set(hold->next.value());
    }
  }
}

}  // namespace tenure::internal
