#ifndef TENURE_SRC_GC_TRACE_SWEEPER_HPP_
#define TENURE_SRC_GC_TRACE_SWEEPER_HPP_

#include <utility>

#include "../memory/budget.hpp"
#include "../memory/mode.hpp"
#include "../memory/object.hpp"

namespace tenure::internal {

/// What a sweep does about dead objects of loud types. It is in ../destructors, and is reached only
/// through such a type. The sweep repeats these *rounds* until it finds no such object:
///
/// 1. It clears the weak slots, and calls `begin` and then `order`. That marks the dead loud
///    objects and all that they reach, and flags them as *doomed*.
/// 2. It frees the rest, which gives the destructors room to allocate.
/// 3. It calls `destroy`, which takes those marks off again and runs the destructors.
struct Ordering {
  /// Every unmarked object lies in one of the two ranges.
  void (*begin)(const Range& first, const Range& second, bool is_first_round);

  /// Each gives true when it has finished.
  bool (*order)(Budget& budget);
  bool (*destroy)(Budget& budget);

  /// Ends a sweep that had any rounds.
  bool (*end)(Budget& budget);

  /// Is called before a loud object is allocated slowly.
  void (*keep_reserve)();
};

/// Frees the objects that a trace left unmarked.
class Sweeper {
 public:
  /// From here on an unmarked object is dead, so a new one must be marked.
  void Condemn() {
    condemned_ = arena.all();
    if (room_ == Room::kLacking) room_ = Room::kEnough;
  }

  /// Says that the dead objects below here have been freed.
  void ReleaseBelow(Granule boundary) { condemned_.begin = boundary; }
  void Finish() {
    condemned_ = {};
    ordering_ = nullptr;
  }

  /// Null until this sweep has had a round.
  TENURE_INLINE const Ordering* ordering() const { return ordering_; }
  void set_ordering(const Ordering* ordering) { ordering_ = ordering; }

  TENURE_INLINE const Range& condemned() const { return condemned_; }

  /// Nothing is dead to a destructor: what it can reach is whole, or is its own work.
  TENURE_INLINE bool IsDead(Granule at) const {
    return condemned_.Contains(at) && !arena.marks().Test(at) && !space.IsUnrecorded(at) &&
           collector.dying().empty();
  }

  /// Does every round at once. Every unmarked object lies in one of the two ranges, which may grow
  /// as destructors allocate. Without `has_destructors`, it need not look at those objects.
  void Sweep(const Range& first, const Range& second, bool has_destructors);

  // Each takes the blocks that it has done off `to_do`.

  /// Stops at the first block that has dead loud objects, and gives their starts. Gives zero if
  /// there is none, or if the budget ends first.
  template <typename Allowance>
  static Bits FindLoud(Blocks& to_do, Allowance& budget);

  /// Unregisters the dead objects' slots, and nulls them, or they would be stale pointers in the
  /// unused parts of later objects. With a budget it also clears those objects' starts. Gives true
  /// at the end.
  template <typename Allowance>
  static bool NullSlots(Blocks& to_do, Allowance& budget);

  /// Destructors that lack room are put off. The heap then owes them a full collection, which
  /// compacts between its traces and says that it has `kMade` what room it can.
  enum class Room : std::uint8_t { kEnough, kLacking, kMade };
  TENURE_INLINE Room room() const { return room_; }
  void set_room(Room room) { room_ = room; }

  /// Whether this round leaves its dead objects marked, for the next full collection.
  TENURE_INLINE bool is_putting_off() const { return is_putting_off_; }
  void set_putting_off(bool is) { is_putting_off_ = is; }

  /// The granules of the objects that have been destroyed since this was last asked.
  std::size_t TakeDestroyed() { return std::exchange(destroyed_, 0); }
  TENURE_INLINE void NoteDestroyed(std::size_t granules) { destroyed_ += granules; }

  /// Of an array that is partly destroyed.
  std::size_t elements_left() const { return elements_left_; }
  void set_elements_left(std::size_t count) { elements_left_ = count; }

 private:
  Range condemned_{};
  std::size_t elements_left_ = 0, destroyed_ = 0;
  const Ordering* ordering_ = nullptr;
  Room room_ = Room::kEnough;
  bool is_putting_off_ = false;
};

inline Sweeper sweeper;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_SWEEPER_HPP_
