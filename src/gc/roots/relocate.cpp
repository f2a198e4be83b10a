// Moves many slots at once, for a container that grows.

#include <new>

#include "../memory/block_list.hpp"
#include "barrier.hpp"

namespace tenure::internal {

void RelocateSlots(Slot* to, Slot* from, std::size_t count) noexcept {
  if (count == 0) return;
  const WordIndex source = arena.WordOf(AddressOf(from));
  const WordIndex first = arena.WordOf(AddressOf(to));
  const Range target{GranuleOf(first), GranuleOf(first + (count + 1))};

  // An observer need not hear of a store to an object that is not marked.
  if (Max(source, first) >= arena.words_end() || !barrier.AdmitsCaller() ||
      (barrier.observer() != nullptr &&
       arena.marks().NextSet(target.begin, target.end) != target.end)) {
    for (std::size_t i = 0; i != count; ++i) ::new (to + i) Slot(from[i].Take());
    return;
  }
  AnyWord* word = arena.At(first);
  for (AnyWord *original = arena.At(source), *end = original + count; original != end;
       KeepLoop(original)) {
    *word++ = std::exchange(*original++, 0);
  }
  arena.slots().Move(source, first, count);
  const Blocks blocks = BlocksAround(target);
  for (Block block = blocks.begin; block != blocks.end; block += 1) dirty_blocks.Add(block);
}

}  // namespace tenure::internal
