#ifndef TENURE_SRC_GC_DEFAULT_GENERATIONS_HPP_
#define TENURE_SRC_GC_DEFAULT_GENERATIONS_HPP_

#include "../memory/mode.hpp"
#include "policy.hpp"

namespace tenure::internal {

/// Where the default heap puts new objects, when it must collect, and when it copies.
///
/// Most new objects go in the *nursery*, a range at the far end of the arena: an object that turns
/// out to be held splits the least free memory there. Large and immovable ones are *direct*: they
/// go as low as they fit. Survivors stay where they are until they are *evacuated*: copied down to
/// the end of the older objects.
class Generations {
 public:
  void Open(std::size_t nursery_bytes);

  enum class Effort : bool { kUsual, kUtmost };

  /// Occupies `size` granules. Gives `kNowhere` if there are none or, with the usual effort, if it
  /// is time to collect.
  Granule Take(std::size_t size, Moves moves, Effort effort);
  void GiveBack(Granule begin, Granule end);

  /// Every young object lies in one of these: the nursery so far, or what direct objects span. Old
  /// objects may too.
  TENURE_INLINE Range filled() const { return {nursery_.begin, Space::cursor()}; }
  TENURE_INLINE const Range& direct() const { return direct_; }

  /// The free granules that the nursery was last given.
  std::size_t room() const { return room_; }
  TENURE_INLINE Scope next_scope() const { return next_scope_; }

  /// Applies the policy to what a collection found, and places the nursery anew.
  void NoteCollection(Scope scope, policy::Census before);

  bool CopyingPays() const;
  void Evacuate();

  /// Places the nursery after a full collection has copied.
  void Renew();

  bool IsSound() const;

 private:
  Granule TakeFromNursery(std::size_t size);
  Granule TakeDirect(std::size_t size, Granule end);
  void PlaceNursery();
  bool IsCrowdedByGarbage() const;

  Range nursery_{}, direct_{};
  Granule direct_cursor_{};  // Where the search for room resumes.

  // Since the last collection.
  std::size_t share_ = 0, room_ = 0;  // The free granules that the nursery should have, and has.
  std::size_t early_until_ = 0;  // While fewer granules are in use, a collection gains too little.
  std::ptrdiff_t direct_allowance_ = 0;
  std::size_t too_large_ = 0;  // The least request that found no run.

  // Since the last copy.
  Granule packed_end_{};       // No object below here needs copying.
  Granule floor_{};            // A nursery of the usual size stays above here.
  std::size_t obstacles_ = 0;  // How often allocation had to step over a survivor.
  bool has_survivors_ = false;

  // What the policy has decided, and remembers.
  Scope next_scope_ = Scope::kYoung;
  bool target_is_fixed_ = false, needs_large_blocks_ = false, survivors_move_ = false;
  bool runs_destructors_ = false, is_filling_up_ = false;
  std::size_t target_ = 0, survived_ = 0, young_in_a_row_ = 0;
  policy::FullOutcome last_full_{};
};

inline Generations generations;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DEFAULT_GENERATIONS_HPP_
