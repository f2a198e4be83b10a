#ifndef TENURE_SRC_GC_REAL_TIME_MOVER_HPP_
#define TENURE_SRC_GC_REAL_TIME_MOVER_HPP_

#include "../memory/arena.hpp"
#include "../memory/budget.hpp"

namespace tenure::internal {

/// Compacts a real-time heap in steps, between its cycles.
///
/// A *pass* slides the objects down in address order, and fills the gaps below those that stay. It
/// is made of *rounds*. Each picks a window, records the slots that refer into it, and then moves
/// its objects one at a time, each with all of its referrers. So reads need no barrier. An object
/// stays if moving it would not fit in one step.
class Mover {
 public:
  enum class Phase : std::uint8_t {
    kSeeking,  // Between rounds.
    kHoldingPins,
    kHoldingHolds,
    kRecordingRoots,
    kRecordingFields,
    kMoving,
  };

  enum class Progress : std::uint8_t { kUnderWay, kPassGained, kPassWasIdle };

  /// `step` is the budget of a whole step.
  void Open(Cost step);

  TENURE_INLINE Phase phase() const { return phase_; }
  TENURE_INLINE bool is_in_round() const { return phase_ != Phase::kSeeking; }

  /// Returns at the end of a round, or of the budget. The caller's frames begin at `stack`.
  Progress Advance(Budget& budget, const Word* stack);

  /// Runs a round as far as its first move, if there is anything to move.
  void Prepare();

  /// Ends the round early. The pass goes on from where it is.
  void EndRound();

  /// Starts the pass again.
  void Rewind();

  /// Clears the flags that the last round left on objects. Gives true when that is done.
  bool Unflag(Budget& budget);

  bool IsSound() const;

 private:
  bool Seek(Budget& budget);
  void BeginRound(std::size_t first_size);
  bool HoldAnchored(Budget& budget);
  bool RecordRoots(Budget& budget);
  bool RecordFields(Budget& budget);
  bool Record(Budget& budget);
  void Narrow();
  void MoveSome(Budget& budget, const Word* stack);
  Cost CostOfMoving(const Range& object, Budget& budget) const;
  void Move(const Range& object);
  void PassOver(const Range& object);

  Phase phase_ = Phase::kSeeking;
  bool has_gained_ = false;
  Granule from_{}, to_{};  // The next object, and the hole that is being filled.
  std::size_t width_ = 0;  // Of the next window.
  WordIndex next_field_{};
  Bits roots_left_ = 0;  // Of the page at this address:
  Word page_ = 0;
  Range flagged_{};
  Cost last_scan_ = 0;
  Cost dearest_ = 0;  // The most that one move may cost.
};

inline Mover mover;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_MOVER_HPP_
