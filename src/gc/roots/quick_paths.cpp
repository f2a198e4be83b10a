// The write barrier's entry points. Each deals with a local or a field by itself, if the gate is
// open to that, and leaves the rest to `Barrier`.

#include "../memory/block_list.hpp"
#include "barrier.hpp"
#include "gate.hpp"

namespace tenure::internal {
namespace {

TENURE_INLINE bool IsIn(const port::WordRange& range, const Word* slot) {
  std::size_t index = 0;
  return range.Contains(slot, index);
}

TENURE_INLINE void SetLocal(Word* slot, Word value) {
  *slot = value;
  gate.MarkOf(AddressOf(slot)) = 1;
}

[[gnu::noinline]] void MakeDirty(std::size_t block) {
  dirty_blocks.Add(Block{block});  // Barrier: a quick store dirties its block.
}

// The rarer cases are functions of their own, so that the common ones need save no register.

[[gnu::noinline]] void SetField(Word* slot, Word value, std::size_t index, const Gate& open) {
  *slot = value;
  const std::size_t unit = index / kBitsPerUnit;
  open.slots[unit] |= BitFor(index);
  if (TENURE_INTERNAL_UNLIKELY(open.links[unit / 2] == 0)) MakeDirty(unit / 2);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void LeaveElsewhere(Word* slot) {
  std::size_t index = 0;
  if (!gate.fields.Contains(slot, index)) return Barrier::Set(slot, 0);
  *slot = 0;
  gate.slots[index / kBitsPerUnit] &= ~BitFor(index);
}

[[gnu::noinline]] void EndElsewhere(Word* slot) {
  if (!IsInDyingObject(slot)) LeaveElsewhere(slot);
}

TENURE_INLINE TENURE_MAY_BE_MISALIGNED void Leave(Word* slot, void (*elsewhere)(Word*)) {
  if (TENURE_INTERNAL_UNLIKELY(port::InInterrupt())) return Barrier::Set(slot, 0);
  if (TENURE_INTERNAL_UNLIKELY(!IsIn(gate.locals, slot))) return elsewhere(slot);
  *slot = gate.MarkOf(AddressOf(slot)) = 0;
}

}  // namespace

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void EnterSlot(Word* slot, Word value) noexcept {
  if (TENURE_INTERNAL_LIKELY(value != 0 && !port::InInterrupt() && IsIn(gate.locals, slot))) {
    return SetLocal(slot, value);
  }
  *slot = 0;
  StoreSlot(slot, value);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void StoreSlot(Word* slot, Word value) noexcept {
  std::size_t index = 0;
  if (TENURE_INTERNAL_UNLIKELY(value == 0)) return *slot != 0 ? LeaveSlot(slot) : void();
  if (TENURE_INTERNAL_LIKELY(!port::InInterrupt())) {
    if (gate.fields.Contains(slot, index)) return SetField(slot, value, index, gate);
    if (IsIn(gate.locals, slot)) return SetLocal(slot, value);
  }
  Barrier::Set(slot, value);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void EnterMovedSlot(Word* slot, Word* from) noexcept {
  if (TENURE_INTERNAL_LIKELY(!port::InInterrupt() && IsIn(gate.locals_for_moves, slot) &&
                             *from != 0)) {
    return SetLocal(slot, std::exchange(*from, 0));
  }
  *slot = 0;
  MoveSlot(slot, from);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void MoveSlot(Word* slot, Word* from) noexcept {
  std::size_t index = 0;
  if (TENURE_INTERNAL_UNLIKELY(*from == 0)) return StoreSlot(slot, 0);
  if (TENURE_INTERNAL_LIKELY(!port::InInterrupt())) {
    if (gate.fields.Contains(slot, index))
      return SetField(slot, std::exchange(*from, 0), index, gate);
    if (IsIn(gate.locals_for_moves, slot)) return SetLocal(slot, std::exchange(*from, 0));
  }
  Barrier::Move(slot, from);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void LeaveSlot(Word* slot) noexcept {
  Leave(slot, LeaveElsewhere);
}
[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void EndSlot(Word* slot) noexcept {
  Leave(slot, EndElsewhere);
}

void FailNull(const void* handle) noexcept { Fail(Fault::kNullPointer, handle); }

}  // namespace tenure::internal
