// Finds the raw addresses that a closure captures, and keeps their objects alive.

#include <new>

#include "../memory/arena.hpp"
#include "allocate.hpp"
#include "tenure/internal/addresses.hpp"
#include "tenure/internal/containers/captures.hpp"
#include "tenure/internal/containers/element.hpp"

namespace tenure::internal {

/// A slot for each captured address, which keeps that object alive. The capture itself holds it in
/// place. These are traced like any others, so a cycle through a captured `this` is collected.
struct CapturedAddresses {
  Slot* begin() { return reinterpret_cast<Slot*>(this + 1); }
  Slot* end() { return begin() + count; }

  std::size_t count;
};

template <>
inline constexpr TypeInfo kTypeInfo<CapturedAddresses> =
    WithRole(Role::kHold, DescribeBuffer<Word>(sizeof(CapturedAddresses), nullptr));

namespace {

// So many captured objects outlast the allocation of their holds, even if nothing else refers to
// them. More would take more stack.
constexpr std::size_t kMostKept = 8;

const AnyWord* BeginOf(Captures captures) { return static_cast<const AnyWord*>(captures.begin); }

// No collection changes this answer, but one may change the next.
bool MayBeRawAddress(std::size_t index, Captures captures) {
  const AnyWord* const word = BeginOf(captures) + index;
  return MayBeInHeap(*word) && !IsSlot(WordOf(word)) &&
         *word - WordOf(captures.begin) >= captures.words * kWordBytes;
}
bool IsRawAddress(std::size_t index, Captures captures) {
  return MayBeRawAddress(index, captures) && IsInObject(BeginOf(captures)[index]);
}

void StoreAddresses(Captures captures, Slot* slot, const Slot* end) {
  for (std::size_t i = 0; i != captures.words && slot != end; ++i) {
    if (IsRawAddress(i, captures)) slot++->Set(BeginOf(captures)[i]);
  }
}

// Points `result` to new holds for the captures, if they need any. False if there is no room.
bool MakeHolds(Captures captures, Slot& result) {
  std::size_t count = 0;
  for (std::size_t i = 0; i != captures.words; ++i) count += MayBeRawAddress(i, captures) ? 1U : 0U;
  if (count == 0) return true;
  Slot kept[kMostKept];
  StoreAddresses(captures, kept, kept + kMostKept);
  auto* const holds = static_cast<CapturedAddresses*>(
      AllocateArray(kTypeInfo<CapturedAddresses>, count, IfFull::kGiveNull));
  if (holds == nullptr) return false;
  for (Slot& hold : *holds) ::new (&hold) Slot();
  result.Set(WordOf(holds));
  StoreAddresses(captures, holds->begin(), holds->end());
  return true;
}

bool Contains(Captures captures, Word address) {
  for (std::size_t i = 0; i != captures.words; ++i) {
    if (BeginOf(captures)[i] == address) return true;
  }
  return false;
}

bool HasEveryHold(void* closure, Captures captures) {
  auto* const holds = TargetOf<CapturedAddresses>(HoldsOf(closure));
  const Captures held = holds != nullptr ? Captures{holds->begin(), holds->count} : Captures{};
  for (std::size_t i = 0; i != captures.words; ++i) {
    if (IsRawAddress(i, captures) && !Contains(held, BeginOf(captures)[i])) return false;
  }
  return true;
}

[[gnu::noinline]] void* AllocateWithHolds(const TypeInfo& type, const void* begin,
                                          std::size_t words) {
  Slot holds;
  if (!MakeHolds({begin, words}, holds)) return nullptr;
  void* const closure = AllocateObject(type, IfFull::kGiveNull);
  if (closure != nullptr) ::new (&HoldsOf(closure)) Slot(holds.value());
  return closure;
}

}  // namespace

void* AllocateClosure(const TypeInfo& type, const void* originals, std::size_t words) noexcept {
  const Word base = arena.base();  // This loop is `MayBeInHeap`, without a call for each word.
  const std::size_t bytes = arena.bytes();
  const AnyWord* word = static_cast<const AnyWord*>(originals) + words;
  do {
    if (TENURE_INTERNAL_UNLIKELY(*--word - base < bytes)) {
      return AllocateWithHolds(type, originals, words);
    }
  } while (word != originals);
  void* closure = AllocateFromRun(type, GranulesFor(type.size));
  if (closure == nullptr) closure = AllocateObject(type, IfFull::kGiveNull);
  if (closure != nullptr) ::new (&HoldsOf(closure)) Slot();
  return closure;
}

void DropUnusedHolds(void* closure, Captures captures) noexcept {
  for (Slot& hold : *TargetOf<CapturedAddresses>(HoldsOf(closure))) {
    if (!Contains(captures, hold.value())) hold.Set(0);
  }
}

bool AddHolds(void* closure, Captures captures) noexcept {
  if (HasEveryHold(closure, captures)) return true;
  const Use use(closure);
  Slot holds;
  if (!MakeHolds(captures, holds)) return false;
  HoldsOf(closure).Set(holds.value());
  return true;
}

}  // namespace tenure::internal
