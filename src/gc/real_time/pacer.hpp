#ifndef TENURE_SRC_GC_REAL_TIME_PACER_HPP_
#define TENURE_SRC_GC_REAL_TIME_PACER_HPP_

#include "../memory/budget.hpp"
#include "../memory/mode.hpp"

namespace tenure::internal {

/// Decides when a real-time heap takes a step. Sizes are in granules.
///
/// The rule: each step lets the program allocate one *quantum*, which is three quarters of the free
/// memory divided by the steps of a full cycle. So every byte pays the same, and a cycle ends with
/// a quarter to spare, for large requests and for a cycle that takes longer than the last. A cycle
/// that needs fewer steps keeps that pace, and begins later.
class Pacer {
 public:
  /// `nursery` is the program's option, or zero.
  void Open(Cost budget, std::size_t nursery);

  TENURE_INLINE Cost budget() const { return budget_; }

  TENURE_INLINE bool is_starting_up() const { return is_starting_up_; }

  /// What may be allocated before the next step. A request pays for one step at most, so a large
  /// one leaves a debt, which those after it repay.
  TENURE_INLINE std::size_t credit() const {
    return static_cast<std::size_t>(Max<std::ptrdiff_t>(credit_, 0));
  }
  TENURE_INLINE void Charge(std::size_t size) {
    credit_ -= static_cast<std::ptrdiff_t>(size);
    allocated_ += size;
  }
  TENURE_INLINE void CancelCredit() { credit_ = Min<std::ptrdiff_t>(credit_, 0); }

  /// A request of more than a quantum cannot keep the pace, so it may have to begin a cycle early.
  TENURE_INLINE bool IsDue(std::size_t request, bool is_idle) const {
    return request > credit() || (is_idle && request > quantum_);
  }

  enum class Work : std::uint8_t { kYoungCycle, kFullCycle, kNone };

  /// Between cycles: what a request that is due should begin. `room` is the free memory that
  /// lies in holes large enough for it.
  Work Choose(std::size_t request, std::size_t room);

  /// Gives the credit for the step that this request is about to take, and the step's budget.
  Budget Grant(std::size_t request, std::size_t room, Scope scope);

  /// Between cycles: whether `GC::Step` should begin one. Each call counts as time passing.
  bool IsWorthAnIdleCycle();
  Budget IdleBudget() const { return {budget_, IdleDestructors()}; }

  /// Whether so much has been allocated since the last full cycle began that one is worth while.
  TENURE_INLINE bool HasAllocatedEnough() const {
    return allocated_ - allocated_at_full_ >= Little();
  }

  void NoteCycleBegan(Scope scope);
  TENURE_INLINE void NoteSteps(std::size_t count, bool is_marking) {
    taken_ += count;
    is_marking ? void(judged_ = space.used()) : void(sweeping_ += count);
  }
  void NoteCycleEnded(Scope scope);

  /// Works out the quantum from the memory that is free now, and cancels any debt.
  void Plan();

 private:
  /// Garbage of less than this is not worth an idle cycle.
  TENURE_INLINE std::size_t Little() const { return free_after_ / 16 + 1; }

  /// Objects and elements destroyed in an idle step: 8 at the usual pause of 5,000.
  TENURE_INLINE std::size_t IdleDestructors() const { return Max<std::size_t>(budget_ / 512, 8); }

  std::size_t StepsOf(Scope scope, std::size_t used) const;
  bool NeedsFullCycle(std::size_t request, std::size_t room) const;

  Cost budget_ = 0;

  // A cycle begins when `nursery_` is allocated, at the latest. That starts small and doubles, so
  // that no cycle is much longer than the one from which it was estimated.
  std::size_t nursery_ = 0, largest_nursery_ = 0;

  std::size_t quantum_ = 0;
  std::size_t spare_steps_ = 0;  // The quarter to spare, in quanta.
  std::ptrdiff_t credit_ = 0;

  // Steps: what to expect of each kind of cycle, and how many this one has taken.
  std::size_t young_steps_ = 0, full_steps_ = 0, taken_ = 0;
  std::size_t sweeping_ = 0;  // Those of them after marking, which a young cycle takes too.

  // The memory in use as this cycle's marking ends, and that of the last full one for each step.
  std::size_t judged_ = 0, used_per_step_ = 0;
  std::size_t stride_ = 0;  // What the last cycle saw allocated for each step, if it ended in debt.

  // A running total, and what it was as the last cycle began, and the last full one.
  std::size_t allocated_ = 0, allocated_at_cycle_ = 0, allocated_at_full_ = 0;

  std::size_t free_before_ = 0, free_after_ = 0;  // The last cycle.
  std::size_t old_after_full_ = 0, young_in_a_row_ = 0;

  std::size_t rest_ = 0;      // The calls of `GC::Step` that fruitless idle cycles are still owed.
  bool is_for_drop_ = false;  // Only a dropped reference began this cycle.
  bool is_starting_up_ = false;  // Most of what has been allocated so far is alive.
};

inline Pacer pacer;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_PACER_HPP_
