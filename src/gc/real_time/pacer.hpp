#ifndef TENURE_SRC_GC_REAL_TIME_PACER_HPP_
#define TENURE_SRC_GC_REAL_TIME_PACER_HPP_

#include "../memory/mode.hpp"
#include "pace.hpp"

namespace tenure::internal {

/// The figures that pace.hpp decides from, and the *credit*: what may be allocated before the next
/// step is due.
class Pacer {
 public:
  /// `nursery` is the program's option, or zero.
  void Open(Cost budget, std::size_t nursery);

  TENURE_INLINE Cost budget() const { return budget_; }
  TENURE_INLINE std::size_t preferred_hole() const { return preferred_hole_; }
  TENURE_INLINE std::size_t credit() const { return credit_; }
  void CancelCredit() { credit_ = 0; }

  /// For what the last request, and those after it in the same run, have taken.
  void Charge(std::size_t size) {
    credit_ -= Min(credit_, size);
    volume_ += size;
    requests_ += size / request_;
  }

  /// A request that is larger than the recent ones makes the plan out of date.
  TENURE_INLINE void NoteRequest(std::size_t size) {
    request_ = size;
    if (size <= largest_) return;
    if (size / 8 > largest_) volume_ = requests_ = 0;  // The mean so far is no guide.
    SetLargest(size);
    credit_ = 0;
  }

  enum class Work : std::uint8_t { kNone, kYoungCycle, kFullCycle };

  /// Between cycles: what the request should pay for. The credit is set, unless that is a cycle.
  Work Choose();

  void NoteCycleBegan(Scope scope);
  std::size_t Destructors() const;

  /// After a step of a cycle that has not ended. Within one cycle the quantum never grows.
  void NoteCycleStep();

  /// Also after a cycle that was not made of steps, which only confirms what was expected.
  void NoteCycleEnded(Scope scope, bool was_stepped);

 private:
  void MeasureRoom();
  bool YoungWillDo(std::size_t full_steps) const;
  std::size_t MeanRequest() const;
  std::size_t Promoted() const;
  std::size_t StepsOfFull() const;
  void SetLargest(std::size_t size);

  Cost budget_ = 0;
  std::size_t credit_ = 0, quantum_ = 0, room_ = 0;
  std::size_t request_ = 0, largest_ = 0, preferred_hole_ = 0;
  std::size_t volume_ = 0, requests_ = 0;  // Over the last few cycles, roughly.
  std::size_t taken_ = 0, expected_ = 0;   // The steps of this cycle.
  std::size_t steps_[2] = {};              // Those of the last of each scope.
  std::size_t nursery_ = 0;
  bool nursery_is_fixed_ = false, is_building_ = false;

  // As the last cycle ended.
  Scope last_scope_ = Scope::kYoung;
  std::size_t room_after_ = 0, used_after_ = 0, old_after_ = 0;
  std::size_t last_promotion_ = 0;  // What it added to the old granules.

  // As the last full one ended, and since.
  std::size_t room_after_full_ = 0, old_after_full_ = 0;
  std::size_t built_ = 0;       // What survived while the program was building.
  std::size_t fulls_owed_ = 0;  // Before the next young cycle.
};

inline Pacer pacer;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_PACER_HPP_
