#ifndef TENURE_SRC_GC_DEFAULT_GENERATIONS_HPP_
#define TENURE_SRC_GC_DEFAULT_GENERATIONS_HPP_

#include "../memory/mode.hpp"
#include "evacuator.hpp"
#include "policy.hpp"

namespace tenure::internal {

/// Where the default heap puts new objects, and when it must collect.
///
/// Most go in the *nursery*, a range at the far end of the arena: the objects in use are usually
/// young, and there they split the least free memory. Large and immovable ones are *direct*: they
/// go below it, where survivors are copied to. They are young too, but become old in place.
class Generations {
 public:
  void Open(std::size_t nursery_bytes);

  enum class Effort : bool { kUsual, kUtmost };

  /// Occupies `size` granules. Gives `kNowhere` if there are none or, with the usual effort, if it
  /// is time to collect.
  Granule Take(std::size_t size, Moves moves, Effort effort);
  void GiveBack(Granule begin, Granule end);

  /// Every young object lies in one of these. Old ones may too.
  TENURE_INLINE const Range& nursery() const { return nursery_; }
  TENURE_INLINE const Range& direct() const { return direct_; }

  /// The free granules that the nursery was last given.
  std::size_t share() const { return share_; }
  TENURE_INLINE bool full_is_due() const { return full_is_due_; }

  Evacuation PlanEvacuation(bool may_age) const;

  // After a collection: these apply the policy, and place the nursery anew.
  void NoteYoung(policy::YoungOutcome young, const Evacuator& trace);
  void NoteFull(std::size_t old_before);
  void Renew();

  bool IsSound(Granule first_aged) const;

 private:
  Granule TakeFromNursery(std::size_t size, bool is_early);
  Granule TakeDirect(std::size_t size, Granule end);
  void PlaceNursery(Granule first_young, std::size_t copied);

  Range nursery_{}, direct_{};
  Granule direct_cursor_{}, copy_cursor_{};  // Where the searches for room resume.

  // Since the last collection.
  std::size_t share_ = 0, shortest_run_ = 0;
  std::size_t early_until_ = 0;  // While fewer granules are in use, a collection gains too little.
  std::ptrdiff_t direct_allowance_ = 0;
  std::size_t too_large_ = 0;  // The least request that found no run.

  // What the policy has decided, and remembers.
  bool full_is_due_ = false, target_is_fixed_ = false, needs_large_blocks_ = false;
  std::size_t target_ = 0, aging_zone_ = 0, survived_ = 0, settled_ = 0;
  policy::FullOutcome last_full_{};
};

inline Generations generations;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DEFAULT_GENERATIONS_HPP_
