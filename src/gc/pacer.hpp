#ifndef TENURE_SRC_GC_PACER_HPP_
#define TENURE_SRC_GC_PACER_HPP_

#include "collector.hpp"
#include "holes.hpp"
#include "pace.hpp"
#include "space.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

/// The figures that pace.hpp decides from, and the *credit*: what may be allocated before the next
/// step is due.
class Pacer {
 public:
  void Open(Cost budget, std::size_t nursery) {
    budget_ = budget;
    nursery_ = nursery;
    steps_[0] = steps_[1] = pace::FirstGuessOfSteps(arena.granules(), budget);
    SetLargest(kSmallGranules);
    NoteFullCollection();
  }

  TENURE_INTERNAL_FAST Cost budget() const { return budget_; }
  TENURE_INTERNAL_FAST std::size_t credit() const { return credit_; }
  TENURE_INTERNAL_FAST void Charge(std::size_t size) { credit_ -= Min(credit_, size); }

  /// A request that is larger than the recent ones makes the plan out of date.
  TENURE_INTERNAL_FAST void NoteRequest(std::size_t size) {
    if (size <= largest_) return;
    SetLargest(size);
    credit_ = 0;
  }

  std::size_t Room() const { return space.free() - holes.TooSmallFor(largest_); }

  /// Between cycles: gives whether one should begin before `size` is allocated. If not, the credit
  /// lasts until then.
  bool IsCycleDue(std::size_t room, std::size_t size) {
    const std::size_t threshold = pace::Threshold(room_after_, steps_[1], largest_, nursery_);
    credit_ = room - Min(room, threshold);
    return credit_ < size;
  }

  Scope NextScope() const {
    return Scope{pace::FullIsDue(free_after_, free_after_full_, steps_[0], steps_[1])};
  }

  void NoteCycleBegan() {
    taken_ = 0;
    quantum_ = ~std::size_t{0};
  }

  bool IsHurried(std::size_t size) const { return pace::IsHurried(quantum_, size); }

  /// After a step of a cycle that has not ended. Within one cycle the quantum never grows.
  void NoteCycleStep(Scope scope, std::size_t room) {
    const std::size_t expected = steps_[static_cast<std::size_t>(scope)];
    quantum_ = Min(quantum_, pace::Quantum(room, largest_, expected, ++taken_, budget_));
    credit_ = quantum_;
  }

  void NoteCycleEnded(Scope scope) {
    steps_[static_cast<std::size_t>(scope)] = taken_ + 1;
    SetLargest(Max(pace::Fade(largest_), kSmallGranules));
    if (scope == Scope::kFull) free_after_full_ = space.free();
    NoteRoom();
  }

  /// After a step of compaction, which is paced as a full cycle is.
  void NoteMovingStep(std::size_t room) {
    room_after_ = Max(room_after_, room);
    credit_ = Min(credit_, pace::Quantum(room, largest_, steps_[1], 0, budget_));
  }

  /// After a collection that was not made of steps.
  void NoteFullCollection() {
    free_after_full_ = space.free();
    NoteRoom();
  }
  void NoteRoom() {
    free_after_ = space.free();
    room_after_ = Room();
    credit_ = 0;
  }

 private:
  // Inline code leaves larger requests to the slow path, so every one is seen here.
  void SetLargest(std::size_t size) { fast_path.largest_young = largest_ = size; }

  Cost budget_ = 0;
  std::size_t nursery_ = 0;
  std::size_t credit_ = 0, quantum_ = 0, largest_ = 0;
  std::size_t taken_ = 0, steps_[2] = {};  // By this cycle, and by the last of each scope.
  std::size_t room_after_ = 0, free_after_ = 0, free_after_full_ = 0;
};

inline Pacer pacer;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_PACER_HPP_
