#ifndef TENURE_SRC_GC_REAL_TIME_REFERRERS_HPP_
#define TENURE_SRC_GC_REAL_TIME_REFERRERS_HPP_

#include "../memory/arena.hpp"
#include "../memory/budget.hpp"

namespace tenure::internal {

/// The slots that refer into the *window*, a range of the arena whose objects are about to move.
///
/// They are listed by target, in buckets that divide the window evenly. The program may change a
/// slot after it was recorded, or record it twice, so an entry is only a hint of where to look.
class Referrers {
 public:
  /// For the table that `Open` takes.
  static std::size_t BytesFor(std::size_t entries) {
    return entries * sizeof(Entry) + (entries / 4 + 1) * 2 * sizeof(Link);
  }
  void Open(void* table, std::size_t entries);

  /// Empties the table, in constant time.
  void Reset(const Range& window, bool is_one_object);

  TENURE_INLINE const Range& window() const { return window_; }
  std::size_t count() const { return count_; }
  std::size_t capacity() const { return capacity_; }

  /// Whether a slot has been left out for want of room. Nothing may move then.
  TENURE_INLINE bool has_overflowed() const { return has_overflowed_; }

  /// Records a slot that has, or is about to have, this value, if that is in the window.
  TENURE_INLINE void Record(Word slot, Word value) {
    const Granule target = arena.TargetOf(value);
    if (window_.Contains(target)) Add(slot, target);
  }
  static constexpr Cost kTestCost = 26 + port::kFindBitCost;
  static constexpr Cost kAddCost = 48;

  /// What `Redirect` would cost for an object, or more than `most`. Asking costs a fifth of that.
  Cost CostOf(const Range& object, Cost most) const;

  /// Adds `distance` to every filed slot that refers to the object.
  void Redirect(const Range& object, Word distance);

 private:
  using Link [[gnu::may_alias]] = std::uint16_t;
  static constexpr std::uint16_t kNone = 0xFFFF;

  struct Entry {
    Word slot;
    std::uint16_t next, bucket;
  };

  TENURE_INLINE std::size_t BucketOf(Granule at) const { return (at - window_.begin) >> shift_; }

  // A head is believed only if its entry agrees, so the heads never need clearing.
  TENURE_INLINE std::uint16_t First(std::size_t bucket) const {
    const std::uint16_t head = heads_[bucket];
    return head < count_ && entries_[head].bucket == bucket ? head : kNone;
  }

  void Add(Word slot, Granule target);

  Entry* entries_ = nullptr;
  Link* heads_ = nullptr;
  std::size_t capacity_ = 0, count_ = 0, shift_ = 0;
  Range window_{};
  bool has_overflowed_ = false;
};

inline Referrers referrers;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_REFERRERS_HPP_
