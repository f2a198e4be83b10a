// How much work a phase may do before it returns. The phases are templates on these two, so a whole
// collection is the same code as a step of one, with the counting compiled out.

#ifndef TENURE_SRC_GC_BUDGET_HPP_
#define TENURE_SRC_GC_BUDGET_HPP_

#include "bitmap.hpp"

namespace tenure::internal {

/// In instructions of an optimised Thumb-2 build. Each part lists its costs as upper bounds, and
/// the tests of pauses fail if one is too low.
using Cost = std::size_t;

/// No part asks for more than this at once, so a step that has this much makes progress.
inline constexpr Cost kLargestCost = 1400;

class Budget {
 public:
  static constexpr bool kIsLimited = true;

  constexpr Budget(Cost instructions, std::size_t destructors)
      : left_(static_cast<std::ptrdiff_t>(instructions)), destructors_(destructors) {}

  /// More than any collection needs.
  static constexpr Budget Ample() { return {~Cost{0} / 2, ~std::size_t{0} / 2}; }

  /// A part asks for the most that its next piece of work can cost, and then spends what it did.
  TENURE_INTERNAL_FAST bool Allows(Cost cost) const {
    return left_ >= static_cast<std::ptrdiff_t>(cost);
  }
  TENURE_INTERNAL_FAST void Spend(Cost cost) { left_ -= static_cast<std::ptrdiff_t>(cost); }

  /// Pays for as many as it can of `wanted` pieces, and gives how many that is.
  template <Cost kEach>
  TENURE_INTERNAL_FAST std::size_t Buy(std::size_t wanted) {
    const std::size_t count = left_ > 0 ? Min(wanted, static_cast<Cost>(left_) / kEach) : 0;
    Spend(count * kEach);
    return count;
  }

  /// The time of a destructor is unknown, so they are counted apart.
  TENURE_INTERNAL_FAST std::size_t destructors() const { return destructors_; }
  TENURE_INTERNAL_FAST void SpendDestructors(std::size_t count, Cost each) {
    destructors_ -= count;
    Spend(count * each);
  }

 private:
  std::ptrdiff_t left_;
  std::size_t destructors_;
};

struct NoBudget {
  static constexpr bool kIsLimited = false;

  TENURE_INTERNAL_FAST static constexpr bool Allows(Cost /*cost*/) { return true; }
  TENURE_INTERNAL_FAST static constexpr void Spend(Cost /*cost*/) {}
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_BUDGET_HPP_
