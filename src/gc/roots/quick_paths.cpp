// The write barrier's entry points. Each deals with a local or a field by itself, if the gate is
// open to that, and leaves the rest to `Barrier`.

#include "../memory/block_list.hpp"
#include "barrier.hpp"
#include "gate.hpp"

namespace tenure::internal {
namespace {

// The index of a slot's word in a range that begins at `first`. It is huge if the slot is
// misaligned.
TENURE_INLINE std::size_t IndexFrom(Word first, const Word* slot) {
  return WordsAbove(0, AddressOf(slot)) - first;
}

TENURE_INLINE bool IsLocal(const Word* slot) {
  const auto [window, words] = port::LoadPair(gate.window, gate.window_words);
  return IndexFrom(window, slot) < words;
}

TENURE_INLINE bool IsLocalForMove(const Word* slot) {
  const auto [words, window] = port::LoadPair(gate.words_for_moves, gate.window);
  return IndexFrom(window, slot) < words;
}

TENURE_INLINE bool IsField(const Word* slot, std::size_t& index) {
  const auto [fields, words] = port::LoadPair(gate.fields, gate.field_words);
  index = IndexFrom(fields, slot);
  return index < words;
}

TENURE_INLINE void SetLocal(Word* slot, Word value) {
  *slot = value;
  gate.MarkOf(AddressOf(slot)) = 1;
}

[[gnu::noinline]] void MakeDirty(std::size_t block) { dirty_blocks.Add(Block{block}); }

TENURE_INLINE void SetField(Word* slot, std::size_t index, Word old, Word value) {
  *slot = value;
  if (old == 0) gate.slots[index / kBitsPerUnit] |= BitFor(index);
  if (TENURE_INTERNAL_LIKELY(gate.links[index / kBlockWords] != 0)) return;
  MakeDirty(index / kBlockWords);  // Barrier: a quick store dirties its block.
}

}  // namespace

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void EnterSlot(Word* slot, Word value) noexcept {
  std::size_t index = 0;
  if (value != 0 && !port::InInterrupt()) {
    if (TENURE_INTERNAL_LIKELY(IsLocal(slot))) return SetLocal(slot, value);
    if (IsField(slot, index)) return SetField(slot, index, 0, value);
  }
  *slot = 0;
  if (value != 0) Barrier::Set(slot, value);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void StoreSlot(Word* slot, Word value) noexcept {
  std::size_t index = 0;
  if (value == 0) return *slot != 0 ? LeaveSlot(slot) : void();
  if (TENURE_INTERNAL_LIKELY(!port::InInterrupt())) {
    if (IsField(slot, index)) return SetField(slot, index, *slot, value);
    if (IsLocal(slot)) return SetLocal(slot, value);
  }
  Barrier::Set(slot, value);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void EnterMovedSlot(Word* slot, Word* from) noexcept {
  if (TENURE_INTERNAL_LIKELY(!port::InInterrupt() && IsLocalForMove(slot) && *from != 0)) {
    return SetLocal(slot, std::exchange(*from, 0));
  }
  *slot = 0;
  MoveSlot(slot, from);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void MoveSlot(Word* slot, Word* from) noexcept {
  std::size_t index = 0;
  const Word value = *from;
  if (value == 0) return *slot != 0 ? LeaveSlot(slot) : void();
  if (TENURE_INTERNAL_LIKELY(!port::InInterrupt())) {
    if (IsField(slot, index)) {
      *from = 0;
      return SetField(slot, index, *slot, value);
    }
    if (IsLocalForMove(slot)) {
      *from = 0;
      return SetLocal(slot, value);
    }
  }
  Barrier::Move(slot, from);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void LeaveSlot(Word* slot) noexcept {
  std::size_t index = 0;
  if (TENURE_INTERNAL_LIKELY(!port::InInterrupt())) {
    if (TENURE_INTERNAL_LIKELY(IsLocal(slot))) {
      *slot = gate.MarkOf(AddressOf(slot)) = 0;
      return;
    }
    if (IsField(slot, index)) {
      *slot = 0;
      gate.slots[index / kBitsPerUnit] &= ~BitFor(index);
      return;
    }
  }
  Barrier::Set(slot, 0);
}

void FailNull(const void* handle) noexcept { Fail(Fault::kNullPointer, handle); }

}  // namespace tenure::internal
