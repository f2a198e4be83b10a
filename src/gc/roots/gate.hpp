#ifndef TENURE_SRC_GC_ROOTS_GATE_HPP_
#define TENURE_SRC_GC_ROOTS_GATE_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

/// All that the barrier's quick paths read. A count of zero shuts a path, and sends its callers to
/// `Barrier::Set`, which checks who they are. Addresses are in words here.
struct Gate {
  static constexpr std::size_t kMarks = 256;

  /// The byte that says whether a word that the window covers is a registered slot.
  TENURE_INLINE std::uint8_t& MarkOf(Word address) { return marks[address / kWordBytes % kMarks]; }

  alignas(Word) std::uint8_t marks[kMarks];

  // The window. Moves have their own count, because they leave their source registered.
  std::size_t words_for_moves;
  Word window;
  std::size_t window_words;

  // The arena, its slot map, and the links of the dirty list.
  Word fields;
  std::size_t field_words;
  Bits* slots;
  const BlockLink* links;
};

inline Gate gate;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_GATE_HPP_
