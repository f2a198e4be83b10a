// The write barrier's entry points, and their ways into `Barrier`.

#include "../../port/quick_paths.hpp"

#include "../memory/block_list.hpp"
#include "../memory/mode.hpp"
#include "barrier.hpp"

namespace tenure::internal {

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void LeaveSlot(Word* slot) noexcept {
  const std::size_t index = gate.fields.IndexOf(slot);
  if (port::InInterrupt()) return SetSlowly(slot, 0);
  if (index < gate.fields.count) {
    gate.slots[index / kBitsPerUnit] &= ~BitFor(index);
  } else if (gate.locals.Contains(slot)) {
    gate.MarkOf(AddressOf(slot)) = 0;
  } else {
    return SetSlowly(slot, 0);
  }
  *slot = 0;
}

void MoveSlowly(Word* slot, Word* from) noexcept {
  const Word value = *from;
  LeaveSlot(from);
  StoreSlot(slot, value);
}

void EndSlowly(Word* slot) noexcept {
  if (!collector.dying().Contains(arena.GranuleOf(AddressOf(slot)))) LeaveSlot(slot);
}

void MakeDirty(std::size_t block) noexcept {
  dirty_blocks.Add(Block{block});  // Barrier: a quick store dirties its block.
}

void FailNull(const void* handle) noexcept { Fail(Fault::kNullPointer, handle); }

}  // namespace tenure::internal
