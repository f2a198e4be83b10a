#ifndef TENURE_SRC_GC_REAL_TIME_CYCLE_HPP_
#define TENURE_SRC_GC_REAL_TIME_CYCLE_HPP_

#include "../memory/budget.hpp"
#include "../memory/mode.hpp"
#include "tenure/internal/probe.hpp"

namespace tenure::internal {

/// One collection of a real-time heap, which can stop and resume anywhere. It moves nothing.
///
/// An object that is allocated before marking ends starts unmarked, and the barrier marks it if it
/// is stored. After that, one that lies where the sweep has yet to come starts marked.
class Cycle {
 public:
  enum class Phase : std::uint8_t {
    kIdle,
    kUnmarking,  // A young collection skips this, and so keeps every old object.
    kMarking,
    kClearingWeak,
    kSeekingLoud,  // With the next, and kDestroying: see `Ordering`.
    kSorting,
    kNulling,
    kSweeping,
    kDestroying,
    kUnmarkingBuffers,
  };

  TENURE_INLINE Phase phase() const { return phase_; }
  TENURE_INLINE bool is_idle() const { return phase_ == Phase::kIdle; }
  TENURE_INLINE Scope scope() const { return scope_; }

  void Begin(Scope scope);

  /// Begins where marking would end: every unmarked object is dead.
  void BeginSweep();

  /// Gives true if the collection has ended.
  bool Advance(Budget& budget);

  /// Ends a young collection that is marking, without its sweep.
  void Cancel();

 private:
  bool Unmark(Budget& budget);
  void BeginMarking();
  void BeginRound();
  bool SeekLoud(Budget& budget);
  bool Free(Budget& budget);
  void Enter(Phase phase);

  Phase phase_ = Phase::kIdle;
  Scope scope_ = Scope::kYoung;
  const Ordering* ordering_ = nullptr;  // Null in the last round.
  Granule freed_end_{};
  Block first_dead_{};  // The passes of this round need not look below here.
  Blocks to_do_{};      // By the present phase.
};

inline Cycle cycle;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_CYCLE_HPP_
