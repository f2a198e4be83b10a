// What the write barrier's quick paths read, and what they fall back on. The collector supplies
// both.

#ifndef TENURE_SRC_PORT_GATE_HPP_
#define TENURE_SRC_PORT_GATE_HPP_

#include <cstddef>
#include <cstdint>

#include "tenure/internal/units.hpp"

// For a function that a misaligned Pointer must get through, to reach its fault.
#define TENURE_MAY_BE_MISALIGNED __attribute__((no_sanitize("alignment")))

namespace tenure::internal {

/// Some words in a row, by the address of the first divided by the size of a word.
struct WordRange {
  /// A misaligned address gives an index that is in no range.
  TENURE_INTERNAL_FAST std::size_t IndexOf(const void* address) const {
    return WordsAbove(0, reinterpret_cast<Word>(address)) - first;
  }
  TENURE_INTERNAL_FAST bool Contains(const void* address) const { return IndexOf(address) < count; }

  Word first;
  std::size_t count;
};

/// A count of zero shuts a path, and sends its callers to the slow one, which checks who they are.
struct Gate {
  static constexpr std::size_t kMarks = 256;

  /// The byte that says whether a word that the window covers is a registered slot.
  TENURE_INTERNAL_FAST std::uint8_t& MarkOf(Word address) {
    return marks[address / kWordBytes % kMarks];
  }

  alignas(Word) std::uint8_t marks[kMarks];

  // Moves have their own view of the window, because they leave their source registered.
  WordRange locals, locals_for_moves;

  // The arena, its slot map, and for each two units of that map a link of the dirty list.
  WordRange fields;
  Bits* slots;
  const void* links;
};

inline Gate gate;

void SetSlowly(Word* slot, Word value) noexcept;
void MoveSlowly(Word* slot, Word* from) noexcept;
void EndSlowly(Word* slot) noexcept;
void MakeDirty(std::size_t block) noexcept;

}  // namespace tenure::internal

#endif  // TENURE_SRC_PORT_GATE_HPP_
