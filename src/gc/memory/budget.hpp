// How much work a phase may do before it returns. The phases are templates on these two, so a whole
// collection is the same code as a step of one, with the counting compiled out.

#ifndef TENURE_SRC_GC_MEMORY_BUDGET_HPP_
#define TENURE_SRC_GC_MEMORY_BUDGET_HPP_

#include "arena.hpp"
#include "costs.hpp"

namespace tenure::internal {

class Budget {
 public:
  static constexpr bool kIsLimited = true;

  constexpr Budget(Cost instructions, std::size_t destructors)
      : left_(static_cast<std::ptrdiff_t>(instructions)), destructors_(destructors) {}

  /// More than any linear pass over the largest heap needs.
  static constexpr Budget Ample() { return {~Cost{0} / 2, ~std::size_t{0} / 2}; }

  bool is_ample() const { return left_ > Ample().left_ / 2; }

  /// A part asks for the most that its next piece of work can cost, and then spends what it did.
  TENURE_INLINE bool Allows(Cost cost) const { return left_ >= static_cast<std::ptrdiff_t>(cost); }
  TENURE_INLINE void Spend(Cost cost) { left_ -= static_cast<std::ptrdiff_t>(cost); }

  /// For a budget that has not been overspent.
  Cost left() const { return static_cast<Cost>(left_); }

  /// How many of `wanted` pieces it allows.
  template <Cost kEach>
  TENURE_INLINE std::size_t Affords(std::size_t wanted) const {
    return left_ > 0 ? Min(wanted, static_cast<Cost>(left_) / kEach) : 0;
  }

  /// Pays for as many as it can of `wanted` pieces, and gives how many that is.
  template <Cost kEach>
  TENURE_INLINE std::size_t Buy(std::size_t wanted) {
    const std::size_t count = Affords<kEach>(wanted);
    Spend(count * kEach);
    return count;
  }

  /// The time of a destructor is unknown, so they are counted apart.
  TENURE_INLINE std::size_t destructors() const { return destructors_; }
  TENURE_INLINE void SpendDestructors(std::size_t count, Cost each) {
    destructors_ -= count;
    Spend(count * each);
  }

 private:
  std::ptrdiff_t left_;
  std::size_t destructors_;
};

struct NoBudget {
  static constexpr bool kIsLimited = false;

  TENURE_INLINE static constexpr bool Allows(Cost /*cost*/) { return true; }
  template <Cost kEach>
  TENURE_INLINE static constexpr std::size_t Affords(std::size_t wanted) {
    return wanted;
  }
  TENURE_INLINE static constexpr void Spend(Cost /*cost*/) {}
};

/// For `SkipBlocks`: whether a block has no bit in one map that it lacks in the marks.
struct AllMarked {
  TENURE_INLINE bool operator()(std::size_t block) const {
    return (map[block] & ~marks[block]) == 0;
  }

  const Bits *map, *marks;
};

/// In a function of its own, this loop costs the same whatever the compiler makes of its caller.
template <typename IsDull>
[[gnu::noinline]] std::size_t FirstNotDull(IsDull is_dull, std::size_t block, std::size_t stop) {
  for (++block; block != stop; ++block) {
    if (!is_dull(block)) break;
  }
  return block;
}

/// Takes `blocks.begin` past those for which `is_dull(number)` holds, as far as the budget allows.
/// Gives whether it stopped at one that is not.
template <Cost kEach, typename Allowance, typename IsDull>
TENURE_INLINE bool SkipBlocks(Blocks& blocks, Allowance& budget, IsDull is_dull) {
  const std::size_t first = Number(blocks.begin);
  const std::size_t stop = first + budget.template Affords<kEach>(blocks.size());
  if (first == stop) return false;
  std::size_t block = first;
  if constexpr (Allowance::kIsLimited) {
    if (!is_dull(block)) return true;
    block = FirstNotDull(is_dull, block, stop);
    budget.Spend(cost::kBeginSkip);
  } else {
    while (is_dull(block)) {
      if (++block == stop) break;
    }
  }
  budget.Spend((block - first) * kEach);
  blocks.begin = Block{block};
  return block != stop;
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_BUDGET_HPP_
