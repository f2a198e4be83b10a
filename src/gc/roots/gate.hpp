#ifndef TENURE_SRC_GC_ROOTS_GATE_HPP_
#define TENURE_SRC_GC_ROOTS_GATE_HPP_

#include "../../port/word_range.hpp"
#include "../memory/arena.hpp"

namespace tenure::internal {

/// All that the barrier's quick paths read. A count of zero shuts a path, and sends its callers to
/// `Barrier::Set`, which checks who they are.
struct Gate {
  static constexpr std::size_t kMarks = 256;

  /// The byte that says whether a word that the window covers is a registered slot.
  TENURE_INLINE std::uint8_t& MarkOf(Word address) { return marks[address / kWordBytes % kMarks]; }

  alignas(Word) std::uint8_t marks[kMarks];

  // Moves have their own view of the window, because they leave their source registered.
  port::WordRange locals, locals_for_moves;

  // The arena, its slot map, and the links of the dirty list.
  port::WordRange fields;
  Bits* slots;
  const BlockLink* links;
};

inline Gate gate;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_GATE_HPP_
