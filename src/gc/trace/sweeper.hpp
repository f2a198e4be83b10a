#ifndef TENURE_SRC_GC_TRACE_SWEEPER_HPP_
#define TENURE_SRC_GC_TRACE_SWEEPER_HPP_

#include "../memory/budget.hpp"
#include "../memory/object.hpp"
#include "../memory/space.hpp"

namespace tenure::internal {

/// Destroys the objects that a trace left unmarked. All their slots are nulled first, so that no
/// destructor can reach another dead object.
class Sweeper {
 public:
  /// From here on an unmarked object is dead, so a new one must be marked.
  void Condemn() { condemned_ = arena.all(); }

  /// Says that the dead objects below here have been freed.
  void ReleaseBelow(Granule boundary) { condemned_.begin = boundary; }
  void Finish() { condemned_ = {}; }

  TENURE_INLINE const Range& condemned() const { return condemned_; }
  TENURE_INLINE bool IsDead(Granule at) const {
    return condemned_.Contains(at) && !arena.marks().Test(at) && !space.IsUnrecorded(at);
  }

  /// All at once, with the pass over weak slots first. Every unmarked object lies in one of the two
  /// ranges. Without `has_destructors`, it need not look at them.
  void Sweep(const Range& first, const Range& second, bool has_destructors);

  // Each takes the blocks that it has done off `to_do`, and gives whether that is all.

  /// Unregisters the dead objects' slots, and nulls all but the weak ones with a live target.
  template <typename Allowance>
  static bool NullSlots(Blocks& to_do, Allowance& budget);

  /// Runs their destructors, and clears their starts.
  template <typename Allowance>
  bool Destroy(Blocks& to_do, Allowance& budget);

  /// Of an array that is partly destroyed.
  std::size_t elements_left() const { return elements_; }

 private:
  Bits DestroySome(AnyWord* words, Bits dead, Budget& budget);

  Range condemned_{};

  // An array that is being destroyed over several steps, and how many elements it has left.
  const AnyWord* array_ = nullptr;
  std::size_t elements_ = 0;
};

inline Sweeper sweeper;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_SWEEPER_HPP_
